"""Sizes past which input is refused at once. Each is well above any real table's needs."""

MAX_CREATURES = 500
MAX_LINE = 2_000
MAX_NAME = 60
MAX_NUMBER = 1_000_000
MAX_DICE = 1_000
MAX_FACES = 1_000
MAX_MAP_SIDE = 200
MAX_MAP_BYTES = 1_000_000
MAX_RULES_BYTES = 1_000_000
MAX_SCRIPT_BYTES = 20 * 2**20
