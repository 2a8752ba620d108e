/* Loads the files of the index (generator/publish/site/search/index.py). They are scripts, since a page opened from
   disk may not fetch. A file that fails is forgotten, so asking for it again tries again. */
(() => {
  const { root, element } = gamerunner;
  const asked = new Map();
  const arrived = new Map();
  let fresh = "";
  let catalogue = null;

  gamerunner.loaded = (name, data) => arrived.set(name, data);

  gamerunner.load = (name) => {
    if (!asked.has(name)) asked.set(name, new Promise((resolve, reject) => {
      const script = element("script", { src: `${root}assets/search/${name}.js${fresh}` });
      script.onload = script.onerror = () => {
        script.remove();
        if (arrived.has(name)) return resolve(arrived.get(name));
        asked.delete(name);
        reject(new Error(`${name} did not load`));
      };
      document.head.append(script);
    }));
    return asked.get(name);
  };

  /** Forgets every file, and asks past the browser's cache from now on. For when the site has changed meanwhile. */
  gamerunner.reload = () => {
    fresh = `?${Date.now()}`;
    asked.clear();
    arrived.clear();
    catalogue = null;
  };

  /** Every page of the site: `pages` each with its `parent` and `children`, and `at` by address. */
  gamerunner.catalogue = async () => {
    const data = await gamerunner.load("pages");
    if (!catalogue) {
      const pages = data.pages.map(([address, title, parent, mark, kind, otherNames, text]) => (
        { address, title, parent, mark, kind, otherNames, text, children: [] }
      ));
      for (const page of pages) page.parent = pages[page.parent];
      const foldersFirst = (a, b) => (b.kind === "folder") - (a.kind === "folder");
      for (const page of [...pages].sort(foldersFirst)) page.parent?.children.push(page);
      catalogue = { ...data, pages, at: new Map(pages.map((page) => [page.address, page])) };
    }
    return catalogue;
  };

  /** A page's `about`, `picture` and `sections`. The site's own pages have none. */
  gamerunner.textOf = async (page) => (
    (page.text >= 0 && (await gamerunner.load(`text-${page.text}`))[page.address]) || { sections: [] }
  );
})();
