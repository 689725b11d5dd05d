import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from engine.record.creature import Condition, Expiry, Health
from engine.record.sheet import Sheet
from engine.record.state import State
from screens.widgets import vitals
from screens.widgets.order import Order
from tests.screens.stage import ANA, NEWT, ambush, click_on, creature, drawn, piloted, staged


def state_of(*creatures, **fields):
    return State(
        creatures={each.id: each for each in creatures}, order=tuple(c.id for c in creatures), **fields
    )


def rows(state, selected=None, size=(80, 10)):
    order = Order()
    order.show(state, selected)
    return drawn(order, *size)


def test_a_row_says_everything_without_colour():
    ana, newt, zoe, unknown, lurker = rows(ambush().history.state, NEWT)
    assert ana.split()[:6] == ["▶", "21", "●", "Ana", "AC", "16"]
    assert "30/30 ◆ Bless 8r" in ana
    assert newt.startswith("▌") and "14/60 prone, poisoned 2r" in newt
    assert "✓0 ✗0" in zoe and "down" in zoe
    assert unknown.split()[-4:] == ["AC", "?", "taken", "-4"]
    assert "■ ⊘ Lurker" in lurker


def test_odd_names_keep_the_columns_aligned():
    names = ["[/]", "Zoë", "Zoe\u0308", "竜", "a\x1b[31mb", "竜" * 30]
    lines = rows(state_of(*(creature(n, name, 7, 15) for n, name in enumerate(names, 1))))
    assert len({cell_len(line[: line.index("AC 15")]) for line in lines}) == 1
    assert "\x1b" not in "".join(lines)


def test_conditions_run_on_when_there_is_room_and_are_abridged_when_not():
    burdened = creature(1, "Ana", 7, 15, conditions=tuple(map(Condition, ["prone", "blinded", "restrained"])))
    assert "prone, blinded, restrained" in rows(state_of(burdened), size=(46, 3))[1]
    assert rows(state_of(burdened), size=(46, 1))[0].rstrip().endswith("prone, …")


def test_a_long_order_scrolls_to_the_selection():
    crowd = state_of(*(creature(n, f"Rat {n}", 2, 10) for n in range(1, 201)))
    assert [line for line in rows(crowd, 150) if line.startswith("▌") and "Rat 150" in line]


@pytest.mark.parametrize(
    ("expiry", "acted", "shown"),
    [
        (Expiry(5, ANA), {ANA}, " 3r"),
        (Expiry(5, ANA), set(), " 4r"),
        (Expiry(2, ANA, "end"), {ANA}, " this turn"),
        (Expiry(3), set(), " 1r"),
        (Expiry(102), set(), " 10m"),
        (Expiry(4802), set(), " 8h"),
    ],
)
def test_time_left_counts_the_turns_still_to_begin(expiry, acted, shown):
    state = state_of(creature(ANA, "Ana"), round=2, acted=frozenset(acted))
    assert vitals.time_left(expiry, state) == shown


@pytest.mark.parametrize(
    ("hp", "temp", "bar"),
    [(100, 0, "━━━━━"), (99, 0, "━━━━┄"), (1, 0, "━┄┄┄┄"), (0, 0, "┄┄┄┄┄"), (100, 5, "━━━━═")],
)
def test_the_bar_shows_any_wound_any_life_and_temporary_hp(hp, temp, bar):
    assert "".join(text for text, _ in vitals.hp_bar(hp, 100, temp, 5)) == bar


def test_temporary_hp_stands_beside_the_rest():
    shielded = replace(creature(1, "Ana", 30), health=Health(24, 30, temp_hp=5))
    assert "24+5/30" in rows(state_of(shielded))[0]


@piloted
async def test_a_click_selects_without_taking_the_focus():
    order = Order()
    order.show(ambush().history.state)
    async with staged(order).run_test() as pilot:
        await pilot.click(order, offset=(10, 2))
        assert (order.selected, order.has_focus) == (NEWT, False)


def horde(count, dead=0, **fields):
    def zombie(n):
        found = creature(n + 1, f"Zombie {n}", 22, 8, sheet=Sheet("Zombie"))
        return replace(found, health=Health(0, 22, status="dead")) if n <= dead else found

    return state_of(creature(1, "Ana", 30, 15, "party"), *map(zombie, range(1, count + 1)), **fields)


def test_a_horde_that_would_not_fit_folds_and_so_do_the_dead():
    _, zombies, active, dead = rows(horde(20, dead=3, active=9), 9)
    assert "Zombie×17" in zombies and " 374 " in zombies
    assert "▶" in active and "Zombie 8" in active
    assert "3 dead: Zombie ×3" in dead
    assert len(rows(horde(8))) == 9


@piloted
async def test_a_fold_opens_by_click_or_as_the_selection_enters_it():
    order = Order()
    order.show(horde(30, active=1), 1)
    async with staged(order).run_test() as pilot:
        for is_open in (True, False):
            await click_on(pilot, "Zombie×30")
            assert ("Zombie 3 " in pilot.app.text) == is_open
        order.action_move(2)
        await pilot.pause()
        assert order.selected == 3 and "Zombie 3 " in pilot.app.text


def test_a_crowded_narrow_order_still_names_the_worst_condition_and_numbers_its_creatures():
    borne = (Condition("in-aura", inside=True), Condition("paralyzed"))
    crowd = [creature(n, f"Cult Fanatic {n}", 133, 15) for n in (1, 2)]
    first, second, held = rows(
        state_of(*crowd, creature(3, "Lancer", 49, 18, conditions=borne)), size=(42, 3)
    )
    assert "… 1 15" in first and "… 2 15" in second
    assert "paral" in held and "49/" in held
