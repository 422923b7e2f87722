
async function suggest(typed, kind) {
  if (!typed) return [];
  const query = new URLSearchParams({ q: typed, ...(kind && { kind }) });
  // Without suggestions, the form still works.
  const found = await fetch(`/api/complete?${query}`).then((reply) => (reply.ok ? reply.json() : []), () => []);
  return found.map((item) => {
    const pairs = `${item.pairs ? item.pairs.toLocaleString("en") : "no"} known pair${item.pairs > 1 ? "s" : ""}`;
    const synonym = item.spelling === item.name ? [] : [`“${item.spelling}”`];
    return { ...item, detail: [item.kind === "lncrna" ? "lncRNA" : "Disease", ...synonym, pairs].join(" · ") };
  });
}

completing(document.getElementById("search"), suggest, ({ kind, name, spelling }) => {
  location.href = `/${kind}?${new URLSearchParams({ name, typed: spelling })}`;
});

if (document.forms.list) {
  const { disease } = document.forms.list.elements;
  completing(disease, (typed) => suggest(typed, "disease"), ({ name }) => { disease.value = name; });
}

for (const menu of document.querySelectorAll(".menu")) {
  document.addEventListener("click", ({ target }) => { menu.open &&= menu.contains(target); });
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });
}
