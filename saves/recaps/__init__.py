"""A recap laid out as Markdown or as one web page."""
