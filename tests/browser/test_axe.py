"""axe-core on every page and dialog.

Each gets all rules once. A page also gets the colour rules in the dark, and the first board of a
tour gets them in its other themes. SAPPER_AXE=all runs all rules on every look, and on a phone too.
"""

import os

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.tour import TOURS

EVERYTHING = os.environ.get("SAPPER_AXE") == "all"
SCREENS = {"desktop": DESKTOP, "phone": PHONE} if EVERYTHING else {"desktop": DESKTOP}

AUDIT = """async ([everything, seen]) => {
  const root = document.documentElement, faults = [];
  const themed = [...document.querySelectorAll("[data-theme]:not(label)")];
  const dressed = themed.length && (everything || !seen.includes("themes"));
  const themes = dressed ? ["modern", "classic", "garden"] : ["modern"];
  if (dressed) seen.push("themes");

  function wear(scheme, theme) {
    root.dataset.scheme = scheme;
    for (const part of themed) part.dataset.theme = theme;
    for (const motion of document.getAnimations())
      if (motion.effect.getComputedTiming().endTime < Infinity) motion.finish();
  }

  async function audit(part, themes, schemes = ["light", "dark"]) {
    let rules = { rules: { "target-size": { enabled: true } } };
    for (const scheme of schemes) for (const theme of themes) {
      wear(scheme, theme);
      const how = { ...rules, resultTypes: ["violations"], preload: false };
      for (const { id, nodes } of (await axe.run(part, how)).violations)
        for (const { target, failureSummary } of nodes)
          faults.push(`${scheme} ${theme}: ${id} at ${target}. ${failureSummary}`);
      if (!everything) rules = { runOnly: ["color-contrast", "link-in-text-block"] };
    }
    wear("light", "modern");
  }

  await audit(document, themes);
  if (document.querySelector("dialog[open]")) return [faults, seen];
  for (const dialog of document.querySelectorAll("dialog")) {
    if (seen.includes(dialog.id)) continue;
    seen.push(dialog.id);
    const opener = document.querySelector(`[data-opens="${dialog.id}"]`);
    if (opener) opener.click();
    else dialog.showModal();
    await (everything ? audit(dialog, themes) : audit(dialog, ["modern"], ["light"]));
    dialog.close();
  }
  return [faults, seen];
}"""


@pytest.mark.timeout(900 if EVERYTHING else 180)
@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("tour", TOURS)
def test_axe_finds_no_violation(open_page, server, tour, screen):
    page, faults, dialogs = open_page(**SCREENS[screen]), [], []
    for stop in tour(page, server, open_page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        found, dialogs = page.evaluate(AUDIT, [EVERYTHING, dialogs])
        faults += [f"{stop}, {' '.join(fault.split())}" for fault in found]
    assert not faults, "\n".join(faults)
