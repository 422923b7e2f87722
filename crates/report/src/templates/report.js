const byId = (id) => document.getElementById(id);

function explore({ subjects, rankings, texts }) {
  const [input, method, table] = ["disease", "method", "ranking"].map(byId);
  const plain = (text) => ` ${text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/['’]s\b/g, "").replace(/[^\p{L}\p{N}]+/gu, " ").trim()}`;
  const knownPairs = ({ known }) => `${known.toLocaleString("en")} known pair${known === 1 ? "" : "s"}`;
  const spellings = subjects.map(({ name, synonyms }) => [name, ...synonyms].map((text) => [text, plain(text)]));
  let shown = 0;

  // Subjects with a spelling that has every typed word, the exact ones first.
  function suggest(typed) {
    const whole = plain(typed);
    const words = whole.split(/(?= )/);
    const found = subjects.flatMap((subject, index) => {
      const exact = spellings[index].find(([, key]) => key === whole);
      const [spelling] = exact ?? spellings[index].find(([, key]) => words.every((word) => key.includes(word))) ?? [];
      if (spelling === undefined) return [];
      const detail = spelling === subject.name ? knownPairs(subject) : `“${spelling}” · ${knownPairs(subject)}`;
      return [{ index, name: subject.name, detail, exact: Boolean(exact) }];
    });
    return found.sort((a, b) => b.exact - a.exact).slice(0, 10);
  }

  function show(index) {
    shown = index;
    const { candidate, measure, remarks: legend, lists } = rankings[method.selectedIndex];
    const rows = lists[index];
    const hasChance = rows.some(([, , chance]) => chance);
    const size = ([, score, chance]) => parseFloat(hasChance ? chance : score) || 0;
    const [min, max] = hasChance ? [0, 100] : [Math.min(0, ...rows.map(size)), Math.max(0, ...rows.map(size))];
    const line = (tag, scope, place, name, figure, bar, remarks) => element(
      "tr", {},
      element(tag, { className: "place" }, place),
      element("th", { className: "name", scope }, name),
      element(tag, { className: "number" }, figure),
      element("td", { className: "bar" }, bar),
      element(tag, { className: "remarks" }, ...(remarks ? [remarks] : [])),
    );
    byId("subject").replaceChildren(subjects[index].name, " ", element("small", {}, rows.length ? knownPairs(subjects[index]) : "not ranked by this method"));
    document.querySelectorAll(".verdict").forEach((verdict, at) => { verdict.hidden = at !== method.selectedIndex; });
    byId("remarks").textContent = hasChance ? legend : "A score orders the list; it is no probability.";
    table.tHead.replaceChildren(line("th", "col", "#", candidate, hasChance ? "Chance" : measure, "", "Remarks"));
    table.tBodies[0].replaceChildren(...rows.map((row) => {
      const [name, score, chance, remarks, place] = row;
      const bar = element("progress", { value: (size(row) - min) / (max - min || 1), ariaHidden: true });
      return line("td", "row", place, texts[name], hasChance ? chance ?? "" : score, bar, texts[remarks]);
    }));
  }

  function choose({ index, name }) {
    input.value = name;
    show(index);
  }

  completing(input, suggest, choose);
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [best] = suggest(input.value);
    if (best) return choose(best);
    byId("subject").replaceChildren(`This report has no disease like “${input.value}”.`);
    table.tBodies[0].replaceChildren();
  });
  method.addEventListener("change", () => show(shown));
  byId("glance").querySelectorAll("a").forEach((link, index) => {
    link.addEventListener("click", () => choose({ index, name: subjects[index].name }));
  });
  byId("explorer").hidden = false;
  show(0);
}

if (byId("rankings")) explore(JSON.parse(byId("rankings").textContent));
