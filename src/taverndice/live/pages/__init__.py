"""The views of pages that have a layout of their own. Each field of one is a part of its page."""
