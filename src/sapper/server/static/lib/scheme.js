// Not a module: it must run before the first paint, or a dark page would flash white.
{
  let scheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  try {
    const chosen = JSON.parse(localStorage.getItem("sapper.site") ?? "{}").scheme;
    if (chosen === "dark" || chosen === "light") scheme = chosen;
  } catch {
    // With no stored choice the page follows the system.
  }
  document.documentElement.dataset.scheme = scheme;
}
