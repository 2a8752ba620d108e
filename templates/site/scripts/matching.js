/* How well a typed word matches a term of the index, from 1 for the same word down to 0 for none. */
(() => {
  /** The fewest slips (a letter wrong, missing, extra or swapped) from `typed` to `term`, or `most + 1` if more.
      With `start`, to any beginning of the term. */
  function slips(typed, term, most, start = false) {
    if (term.length < typed.length - most || (!start && term.length > typed.length + most)) return most + 1;
    const width = Math.min(term.length, typed.length + most);
    let [older, old, row] = [[], [], []];
    for (let j = 0; j <= width; j++) row[j] = j;
    let least = 0;
    for (let i = 1; i <= typed.length; i++) {
      const spare = older;
      older = old; old = row; row = spare;
      least = row[0] = i;
      for (let j = 1; j <= width; j++) {
        let cost = Math.min(old[j] + 1, row[j - 1] + 1, old[j - 1] + (typed[i - 1] === term[j - 1] ? 0 : 1));
        if (i > 1 && j > 1 && typed[i - 1] === term[j - 2] && typed[i - 2] === term[j - 1]) cost = Math.min(cost, older[j - 2] + 1);
        row[j] = cost;
        if (cost < least) least = cost;
      }
      if (least > most) return most + 1;
    }
    return start ? least : Math.min(row[width], most + 1);
  }

  const allowed = (typed) => (/^[0-9]+$/.test(typed) || typed.length < 3 ? 0 : typed.length < 6 ? 1 : 2);

  const PLURALS = [[/s$/, ""], [/es$/, ""], [/ies$/, "y"], [/ves$/, "f"], [/ves$/, "fe"], [/men$/, "man"], [/aux$/, "al"], [/x$/, ""]];
  const singulars = (word) => PLURALS.filter(([end]) => word.length > 3 && end.test(word)).map(([end, other]) => word.replace(end, other));

  /** A function that grades terms against one typed word. Only a `loose` one forgives slips. */
  function grader(typed, loose) {
    const others = singulars(typed);
    const stem = typed.slice(0, -2);
    const most = loose ? allowed(typed) : 0;
    return (term) => {
      if (term === typed) return 1;
      if (others.includes(term) || (term.startsWith(stem) && term.length <= typed.length + 2 && singulars(term).includes(typed))) return 0.9;
      if (term.startsWith(typed)) return 0.7;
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
