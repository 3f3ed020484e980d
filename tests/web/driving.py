"""Doing what a player does."""

import pytest

in_one_browser = pytest.mark.xdist_group("browser")


def press(scope, name):
    scope.get_by_role("button", name=name).first.click()


def said(locator):
    return " ".join(locator.inner_text().split())


def on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 640})
    return page


def is_in_sight(locator):
    """Whether all of it is on the screen, with nothing cutting it off."""
    return locator.evaluate("""(it) => new Promise((resolve) => {
      new IntersectionObserver(([seen]) => resolve(seen.intersectionRatio > 0.99)).observe(it);
    })""")


def tool(page, table):
    """A table's panel, with its tool open."""
    panel = page.locator(f'[id="{table}"]')
    panel.locator(".actions button").click()
    return panel


def enter(panel, values):
    """By label: True ticks a box, a list picks from a list, and text is typed."""
    for label, value in values.items():
        control = panel.locator(".tool").get_by_label(label).first
        if value is True:
            control.check()
        elif isinstance(value, list):
            control.select_option(label=value[0])
        else:
            control.fill(str(value))
    return said(panel.locator(".answer"))
