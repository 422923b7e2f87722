for (const button of document.querySelectorAll("figure button")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    const svg = new XMLSerializer().serializeToString(button.parentNode.querySelector("svg"));
    element("a", { href: `data:image/svg+xml,${encodeURIComponent(svg)}`, download: button.dataset.file }).click();
  });
}

addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open], .menu)");
  closed.forEach((section) => { section.open = true; });
  addEventListener("afterprint", () => closed.forEach((section) => { section.open = false; }), { once: true });
});
