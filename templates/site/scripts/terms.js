/* Text as the terms that the index holds, read as generator/publish/site/search/terms.py reads it. */
(() => {
  const plain = { ł: "l", ø: "o", đ: "d", ı: "i", ς: "σ", ß: "ss", æ: "ae", œ: "oe" };
  const unspaced = "\\u0e01-\\u0e30\\u3041-\\u3096\\u30a1-\\u30fa\\u3400-\\u9fff";
  const term = new RegExp(`[${unspaced}]|(?:(?![${unspaced}])[\\p{L}\\p{N}])+`, "gu");
  const word = new RegExp(`[${unspaced}]|(?:(?![${unspaced}])[\\p{L}\\p{N}]\\p{M}*)+`, "gu");

  const fold = (text) => (/^[\0-\x7f]*$/.test(text) ? text.toLowerCase() : text.toLowerCase().normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "").toLowerCase().replace(/[łøđıςßæœ]/g, (letter) => plain[letter]));

  gamerunner.termsIn = (text) => fold(text).match(term) || [];

  gamerunner.bucketOf = (text, buckets) => {
    const [first, second] = text;
    return (first.codePointAt(0) * 53 + (second?.codePointAt(0) ?? 0)) % buckets;
  };

  /** Where a text has a word that `wanted` accepts, alone or joined to the one before: `[start, end, term]`. */
  gamerunner.placesIn = (text, wanted) => {
    const places = [];
    let before = null;
    for (const { 0: found, index } of text.matchAll(word)) {
      const here = [index, index + found.length, gamerunner.termsIn(found)[0] ?? ""];
      const joined = before && /^['’-]$/.test(text.slice(before[1], index)) && [before[0], here[1], before[2] + here[2]];
      if (joined && wanted(joined[2])) {
        while (places.at(-1)?.[0] >= joined[0]) places.pop();
        places.push(joined);
      } else if (wanted(here[2])) places.push(here);
      before = joined || here;
    }
    return places;
  };
})();
