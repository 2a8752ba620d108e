/* As much of Foundry VTT 13 as the import macro uses, written from its published types. It runs some macros in turn. */
async (steps) => {
  class Collection extends Map {
    filter(test) { return [...this.values()].filter(test); }
    map(change) { return [...this.values()].map(change); }
    toJSON() { return [...this.values()]; }
  }
  const game = { user: { isGM: true }, users: [{ id: "ann", character: { name: "Jack Spencer" } }, { id: "bob" }] };
  const files = {}, said = [];
  const embedded = { JournalEntryPage: "pages", TableResult: "results" };

  function add(collection, data, { keepId }) {
    if (!keepId || !/^[a-zA-Z0-9]{16}$/.test(data._id) || collection.has(data._id)) throw Error(`bad id ${data._id}`);
    if (data.folder && !game.folders.has(data.folder)) throw Error("no such folder");
    const document = {
      ...data,
      update: async (changes) => Object.assign(document, changes),
      delete: async () => collection.delete(data._id),
      createEmbeddedDocuments: async (kind, items, options) => items.map((item) => add(document[embedded[kind]], item, options)),
      updateEmbeddedDocuments: async (kind, items) => items.map((item) => document[embedded[kind]].get(item._id).update(item)),
      deleteEmbeddedDocuments: async (kind, ids) => ids.map((id) => document[embedded[kind]].delete(id)),
    };
    for (const key of Object.values(embedded).filter((key) => data[key])) {
      document[key] = new Collection();
      for (const item of data[key]) add(document[key], item, { keepId });
    }
    collection.set(data._id, document);
  }

  function kind(name) {
    game[name] = new Collection();
    const create = async (data, options) => add(game[name], data, options);
    return { implementation: { create, createDocuments: (all, options) => Promise.all(all.map((data) => create(data, options))) } };
  }

  const directories = new Set();
  const picker = {
    async createDirectory(source, path) {
      if (directories.has(path)) throw Error("EEXIST");
      directories.add(path);
    },
    async upload(source, path, file) {
      if (!directories.has(path)) return false;
      files[`${path}/${file.name}`] = await file.text();
      return { path: `${path}/${file.name}` };
    },
  };
  const say = (message) => said.push(message);
  const scope = {
    game, Folder: kind("folders"), JournalEntry: kind("journal"), RollTable: kind("tables"),
    ui: { notifications: { info: say, warn: say, error: say } },
    foundry: { applications: { apps: { FilePicker: { implementation: picker } } } },
  };
  const AsyncFunction = (async () => {}).constructor;
  for (const step of steps) await new AsyncFunction(...Object.keys(scope), `{${step}\n}`)(...Object.values(scope));
  return JSON.parse(JSON.stringify({ ...game, files, said }));
}
