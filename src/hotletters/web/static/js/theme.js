// Not a module: it runs before the first paint, so that the wrong theme never flashes.
{
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    let chosen;
    try {
      chosen = JSON.parse(localStorage.getItem("theme"));
    } catch {
      // Storage is blocked, so the system's theme stands.
    }
    document.documentElement.dataset.theme = chosen ?? (systemDark.matches ? "dark" : "light");
  };
  systemDark.addEventListener("change", apply);
  apply();
}
