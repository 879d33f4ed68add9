// Not a module: it runs before the first paint, so that the wrong theme never flashes.
{
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    let chosen, palette;
    try {
      chosen = JSON.parse(localStorage.getItem("theme"));
      palette = JSON.parse(localStorage.getItem("palette.v1"));
    } catch {
      // Storage is blocked, so the system's theme stands.
    }
    document.documentElement.dataset.theme = chosen ?? (systemDark.matches ? "dark" : "light");
    document.documentElement.dataset.palette = palette ?? "green";
  };
  systemDark.addEventListener("change", apply);
  apply();
}
