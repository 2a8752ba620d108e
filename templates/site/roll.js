/* Samples the plain data that Python made of the page's dice and tables (generator/publish/site/rolling.py). */
document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-roll]");
  if (!button) return;
  const { rolls, tables } = JSON.parse(document.getElementById("gr-rolls").textContent);
  const below = (limit) => Math.floor(Math.random() * limit);
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  let budget = 10000;

  function term([number, sides, keep, factor]) {
    const faces = Array.from({ length: number }, () => below(sides) + 1).sort((a, b) => (b - a) * keep);
    return sum(faces.slice(0, Math.abs(keep))) * factor;
  }

  function draw({ table, number, column }, depth) {
    const rows = tables[table].filter(([weight]) => weight);
    const results = [];
    while (results.length < number && rows.length && budget-- > 0) {
      let left = below(sum(rows.map(([weight]) => weight)));
      const [[, ...cells]] = rows.splice(rows.findIndex(([weight]) => (left -= weight) < 0), 1);
      const wanted = column === null ? cells : [cells[column]];
      results.push(wanted.map((parts) => cell(parts, depth + 1)).filter(Boolean).join(", "));
    }
    return new Intl.ListFormat("en-GB").format(results);
  }

  function cell(parts, depth) {
    if (depth > 32) return "…";
    return parts.map((part) => {
      if (typeof part === "string") return part;
      if (part.dice) return sum(part.dice.map(term)) + part.bonus;
      return part.any ? cell(part.any[below(part.any.length)], depth) : draw(part, depth);
    }).join("");
  }

  // A new element each time, so that the same result twice is still seen and announced.
  if (button.nextSibling?.tagName === "OUTPUT") button.nextSibling.remove();
  const output = document.createElement("output");
  button.after(output);
  output.textContent = cell([rolls[button.dataset.roll]], 0);
});
