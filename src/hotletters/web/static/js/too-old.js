// @ts-check
// Not a module, and in the oldest syntax, so that it runs where the rest of the site cannot.

addEventListener("load", function () {
  const notice = document.getElementById("too-old");
  if (notice && !document.documentElement.hasAttribute("data-started")) notice.hidden = false;
});
