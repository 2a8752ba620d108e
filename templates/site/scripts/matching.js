/* How well a typed word matches a term of the index, from 1 for the same word down to 0 for none. */
(() => {
  const LONGEST = 200;
  /** Three rows of the table of distances. They are shared, since each key compares thousands of words. */
  const rows = Array.from({ length: 3 }, () => new Uint16Array(LONGEST + 4));

  /** The fewest slips (a letter wrong, missing, extra or swapped) from `typed` to `term`, or `most + 1` if more.
      With `start`, to any beginning of the term. */
  function slips(typed, term, most, start = false) {
    const extra = term.length - typed.length;
    if (extra < -most || (extra > most && !start) || typed.length > LONGEST) return most + 1;
    const width = Math.min(term.length, typed.length + most);
    let least = 0;
    for (let j = 0; j <= width; j++) rows[0][j] = j;
    for (let i = 1; i <= typed.length; i++) {
      const row = rows[i % 3], old = rows[(i + 2) % 3], older = rows[(i + 1) % 3];
      const letter = typed.charCodeAt(i - 1), before = i > 1 ? typed.charCodeAt(i - 2) : 0;
      least = row[0] = i;
      for (let j = 1; j <= width; j++) {
        const other = term.charCodeAt(j - 1);
        let cost = Math.min(old[j] + 1, row[j - 1] + 1, old[j - 1] + (letter === other ? 0 : 1));
        if (before === other && j > 1 && letter === term.charCodeAt(j - 2)) cost = Math.min(cost, older[j - 2] + 1);
        row[j] = cost;
        if (cost < least) least = cost;
      }
      if (least > most) return most + 1;
    }
    return start ? least : Math.min(rows[typed.length % 3][width], most + 1);
  }

  const allowed = (typed) => (/^[0-9]+$/.test(typed) || typed.length < 3 ? 0 : typed.length < 6 ? 1 : 2);

  const PLURALS = [[/s$/, ""], [/es$/, ""], [/ies$/, "y"], [/ves$/, "f"], [/ves$/, "fe"], [/men$/, "man"], [/aux$/, "al"], [/x$/, ""]];
  const singulars = (word) => PLURALS.filter(([end]) => word.length > 3 && end.test(word)).map(([end, other]) => word.replace(end, other));

  /** A function that grades terms against one typed word. Only a `loose` one forgives slips. */
  function grader(typed, loose) {
    const others = singulars(typed);
    const stem = typed.slice(0, -3);
    const most = loose ? allowed(typed) : 0;
    return (term) => {
      if (term[0] === typed[0] && term.startsWith(stem)) {
        if (term === typed) return 1;
        if (others.includes(term) || (term.length <= typed.length + 2 && singulars(term).includes(typed))) return 0.9;
        if (term.startsWith(typed)) return 0.7;
      }
      if (!most) return 0;
      const count = slips(typed, term, most);
      if (count === 1) return 0.6;
      if (typed.length > 3 && term.includes(typed)) return 0.5;
      if (count <= most) return 0.4;
      return typed.length > 4 && slips(typed, term, 1, true) === 1 ? 0.35 : 0;
    };
  }

  Object.assign(gamerunner, { slips, allowedSlips: allowed, grader });
})();
