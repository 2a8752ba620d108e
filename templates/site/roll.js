/* Samples the plain data that Python made of the page's dice and tables (generator/publish/site/rolling.py). */
document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-roll]");
  if (!button) return;
  // A part of the page may bring rolls of its own.
  const data = button.closest("[data-rolls]")?.dataset.rolls ?? document.getElementById("gr-rolls").textContent;
  const { rolls, tables } = JSON.parse(data);
  const below = (limit) => Math.floor(Math.random() * limit);
  const pick = (items) => items[below(items.length)];
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  let budget = 10000;

  function term([number, faces, keep, factor]) {
    const die = () => (Array.isArray(faces) ? pick(faces) : faces.from + below(faces.to - faces.from + 1));
    const thrown = Array.from({ length: number }, die).sort((a, b) => (b - a) * keep);
    return sum(thrown.slice(0, Math.abs(keep))) * factor;
  }

  function total({ dice, bonus }) {
    return sum(dice.map(term)) + bonus;
  }

  function draw({ table, number, times, columns, labels }, depth) {
    const rows = tables[table].filter(([weight]) => weight);
    const wanted = times ? total(times) : number;
    const results = [];
    while (results.length < wanted && rows.length && budget-- > 0) {
      let left = below(sum(rows.map(([weight]) => weight)));
      const place = rows.findIndex(([weight]) => (left -= weight) < 0);
      const [, ...cells] = times ? rows[place] : rows.splice(place, 1)[0];
      const texts = (columns ? [cells[pick(columns)]] : cells).map(
        (parts, column) => parts.length && (labels?.[column] ?? "") + cell(parts, depth + 1),
      );
      results.push(texts.filter(Boolean).join(labels ? "; " : ", "));
    }
    return new Intl.ListFormat("en-GB").format(results);
  }

  function cell(parts, depth) {
    if (depth > 32) return "…";
    return parts.map((part) => {
      if (typeof part === "string") return part;
      if (part.dice) return total(part);
      return part.any ? cell(pick(part.any), depth) : draw(part, depth);
    }).join("");
  }

  // A new element each time, so that the same result twice is still seen and announced.
  if (button.nextSibling?.tagName === "OUTPUT") button.nextSibling.remove();
  const output = document.createElement("output");
  button.after(output);
  output.textContent = cell([rolls[button.dataset.roll]], 0);
});
