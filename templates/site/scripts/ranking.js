/* Finds the pages that match a query, best first: by name, then by heading, then by text. */
(() => {
  const { load, termsIn, bucketOf, grader, slips, allowedSlips } = gamerunner;
  const NAME = 100, HEADING = 10, TEXT = 1;
  /** The points for a whole name, by the number of slips in it. */
  const WHOLE_NAME = [1000, 95, 45];
  /** A scheme has the words of the adventures that were rolled from it, and they should come first. */
  const SCHEME = 0.45;
  const MOST_WORDS = 12;
  /** An index of no more buckets than this is small enough to load whole, to forgive a slip in the first two letters. */
  const FEW_BUCKETS = 5;
  let index = null;
  let reloaded = false;

  const add = (map, key, value) => (map.get(key) ?? map.set(key, []).get(key)).push(value);

  /** The index of the text leaves out single letters, so they count only in names. */
  const isLetter = (word) => /^[a-z0-9]$/.test(word);

  async function start() {
    const catalogue = await gamerunner.catalogue();
    if (index?.catalogue !== catalogue) {
      index = { catalogue, names: new Map(), groups: catalogue.stamps.map(() => []), buckets: new Map(), recent: new Map() };
      for (const page of catalogue.pages) {
        if (page.text >= 0) index.groups[page.text % index.groups.length].push(page);
        page.joinedNames = [page.title, ...page.otherNames].map((name) => {
          const terms = termsIn(name.replace(/['’]s\b/g, "s"));
          for (const term of terms) add(index.names, term, page);
          return terms.join("");
        });
      }
    }
    return index;
  }

  /** The terms of one bucket, each with the steps to its places in each group of pages. */
  async function bucket({ catalogue, groups, buckets }, number) {
    const parts = await Promise.all(groups.map((_, group) => load(`terms-${group}-${number}`)));
    if (!reloaded && parts.some((part, group) => part.stamp !== catalogue.stamps[group])) {
      reloaded = true;
      gamerunner.reload();
      throw new Error("the site has changed");
    }
    if (!buckets.has(number)) {
      const terms = new Map();
      parts.forEach((part, group) => part.steps.length && part.terms.split(" ").forEach((term, at) => add(terms, term, [groups[group], part.steps[at]])));
      buckets.set(number, terms);
    }
    return buckets.get(number);
  }

  /** The `terms` that match one word, and the `hits`: each page's `points`, and a bit for each of its `sections`. */
  async function pagesWith(word, loose) {
    const now = await start();
    const count = now.catalogue.buckets;
    const numbers = isLetter(word) ? [] : loose && count <= FEW_BUCKETS ? [...Array(count).keys()] : [bucketOf(word, count)];
    const loaded = await Promise.all(numbers.map((number) => bucket(now, number)));
    const key = `${word} ${loose}`; // Each key changes only the last word, so the others are remembered.
    if (now.recent.size > 8 * MOST_WORDS) now.recent.clear();
    if (!now.recent.has(key)) now.recent.set(key, match(grader(word, loose), now.names, loaded));
    return now.recent.get(key);
  }

  function match(grade, names, buckets) {
    const terms = [];
    const hits = new Map();
    const hit = (page, points, sections) => {
      const known = hits.get(page);
      if (!known) return hits.set(page, { points, sections });
      known.points = Math.max(known.points, points);
      known.sections |= sections;
    };
    for (const [term, pages] of names) {
      const fit = grade(term);
      if (fit) for (const page of pages) hit(page, NAME * fit, 0);
    }
    for (const found of buckets) {
      for (const [term, parts] of found) {
        const fit = grade(term);
        if (!fit) continue;
        terms.push(term);
        for (const [pages, steps] of parts) {
          let place = 0;
          for (const step of steps) {
            place += step;
            if (pages[place >> 5]) hit(pages[place >> 5], (place & 1 ? HEADING : TEXT) * fit, 1 << ((place >> 1) & 15));
          }
        }
      }
    }
    return { terms, hits };
  }

  /** Scores the pages that have every word, and says whether there were any. Words in one section count for more. */
  function score(hitsOfWords, scores) {
    let any = false;
    for (const page of hitsOfWords.reduce((a, b) => (a.size <= b.size ? a : b)).keys()) {
      if (!hitsOfWords.every((hits) => hits.has(page))) continue;
      const hits = hitsOfWords.map((hits) => hits.get(page));
      any = true;
      let shared = hits.reduce((bits, { sections }) => bits & sections, -1);
      let points = hits.reduce((sum, hit) => sum + hit.points, 0) / hits.length + (shared && 1);
      for (; shared; shared &= shared - 1) points += 0.02;
      if (!(scores.get(page)?.points > points)) scores.set(page, { page, points, byName: hits.every((hit) => hit.points > HEADING) });
    }
    return any;
  }

  /** The query's words, and then the same with two of them joined, or with one split in two. */
  function readings(words, split) {
    const other = (at, count, ...parts) => [...words.slice(0, at), ...parts, ...words.slice(at + count)];
    const joined = words.slice(1).map((word, at) => other(at, 2, words[at] + word));
    const halves = words.flatMap((word, at) => split(word).map((parts) => other(at, 1, ...parts)));
    return [words, ...joined, ...halves];
  }

  /** Scores whole names, whatever their spaces. One that is a slip from the query comes before a mere beginning. */
  function scoreNames(typed, scores) {
    const most = scores.size ? Math.min(allowedSlips(typed), +(typed.length > 3)) : allowedSlips(typed);
    for (const page of index.catalogue.pages) {
      const known = scores.get(page);
      let points = known?.points ?? 0, byName = known?.byName;
      if (byName) points += (20 * typed.length) / Math.max(typed.length, page.joinedNames[0].length);
      for (const name of page.joinedNames) {
        const count = slips(typed, name, most);
        const whole = count <= most ? WHOLE_NAME[count] : typed.length > 4 && name.startsWith(typed) ? 0.7 * NAME : 0;
        if (whole > points) { points = whole; byName = true; }
      }
      if (points) scores.set(page, { page, byName, points: page.kind === "scheme" ? points * SCHEME : points });
    }
  }

  /** Resolves to the `results`, each a `page` and whether it was found `byName`, the `terms` that matched,
      and whether the index `isLarge`. */
  gamerunner.find = async (query) => {
    const words = termsIn(query.slice(0, 200).replace(/['’]s\b/gi, "s")).slice(0, MOST_WORDS);
    const scores = new Map();
    const terms = new Set();
    if (!words.length) return { results: [], terms };
    const tryOne = async (reading, loose) => {
      const found = await Promise.all(reading.map((word) => pagesWith(word, loose)));
      if (score(found.map(({ hits }) => hits), scores)) for (const term of found.flatMap((one) => one.terms)) terms.add(term);
    };
    const tryAll = (all, loose) => Promise.all(all.map((reading) => tryOne(reading, loose)));

    await tryAll(readings(words, () => []), false);
    const longer = words.filter((word) => !isLetter(word));
    if (longer.length && longer.length < words.length) await tryAll([longer], false);
    if (!scores.size) {
      const { names, buckets, catalogue } = await start();
      const isTerm = (term) => names.has(term) || buckets.get(bucketOf(term, catalogue.buckets))?.has(term);
      const split = (word) => [...word].map((_, at) => [word.slice(0, at), word.slice(at)])
        .filter(([first, rest]) => first.length > 2 && rest.length > 3 && isTerm(first)).slice(-1);
      await Promise.all([tryAll(readings(words, split).slice(words.length), false), tryAll([longer.length ? longer : words], true)]);
    }
    scoreNames(words.join(""), scores);
    return { results: [...scores.values()].sort((a, b) => b.points - a.points), terms, isLarge: index.catalogue.buckets > FEW_BUCKETS };
  };
  gamerunner.prepareSearch = start;
})();
