/* Creates or updates in Foundry VTT what Gamerunner exported. `exported` is written above this, by the export. */
if (!game.user.isGM) return ui.notifications.error("Only a GM can run this macro.");

const flags = { world: { gamerunner: exported.key } };
const isOurs = (document) => document.flags?.world?.gamerunner === exported.key;
const ids = (documents) => documents.map((document) => document._id);
const folded = (name) => (name ?? "").normalize("NFC").toLowerCase();
const readers = game.users.filter((user) => exported.readers.includes(folded(user.character?.name)));

async function uploadFiles() {
  const picker = foundry.applications.apps.FilePicker.implementation;
  const folders = exported.directory.split("/");
  for (let depth = 1; depth <= folders.length; depth++) {
    // This fails if the folder is there already.
    await picker.createDirectory("data", folders.slice(0, depth).join("/")).catch(() => {});
  }
  const failed = [];
  for (const [name, content] of Object.entries(exported.files)) {
    const file = new File([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))], name);
    const result = await picker.upload("data", exported.directory, file, {}, { notify: false });
    if (!result || !result.path) failed.push(name);
  }
  if (failed.length) ui.notifications.warn(`Foundry did not take ${failed.length} of the files, such as ${failed[0]}.`);
}

/* A document that is there already keeps its folder and its ownership, which the GM may have changed. */
async function createOrUpdate(kind, collection, wanted, updateParts) {
  const created = [];
  for (const data of wanted) {
    const old = collection.get(data._id);
    if (old) await updateParts(old, data);
    else created.push({ ...data, flags, ownership: { ...data.ownership, ...Object.fromEntries(readers.map((user) => [user.id, 2])) } });
  }
  if (created.length) await kind.createDocuments(created, { keepId: true });
}

async function updateEntry(entry, { name, pages: [page] }) {
  if (entry.name !== name) await entry.update({ name });
  if (entry.pages.has(page._id)) await entry.updateEmbeddedDocuments("JournalEntryPage", [{ _id: page._id, name, text: page.text }]);
  else await entry.createEmbeddedDocuments("JournalEntryPage", [{ ...page, flags }], { keepId: true });
}

async function updateTable(table, { name, formula, results }) {
  await table.update({ name, formula });
  await table.deleteEmbeddedDocuments("TableResult", ids(table.results));
  await table.createEmbeddedDocuments("TableResult", results, { keepId: true });
}

/* What an earlier export made and this one lacks may have become secret. Pages that the GM added are kept. */
async function removeTheRest() {
  const wanted = new Set(ids([...exported.folders, ...exported.entries, ...exported.tables]));
  const unwanted = (collection) => collection.filter((document) => isOurs(document) && !wanted.has(document._id));
  for (const entry of unwanted(game.journal)) {
    const ours = entry.pages.filter(isOurs);
    if (ours.length === entry.pages.size) await entry.delete();
    else await entry.deleteEmbeddedDocuments("JournalEntryPage", ids(ours));
  }
  for (const table of unwanted(game.tables)) await table.delete();
  for (const folder of unwanted(game.folders)) await folder.delete({ deleteSubfolders: false, deleteContents: false });
}

if (Object.keys(exported.files).length) await uploadFiles();
for (const folder of exported.folders) {
  if (!game.folders.has(folder._id)) await Folder.implementation.create({ ...folder, flags }, { keepId: true });
}
const entries = exported.entries.map((entry) => ({ ...entry, pages: entry.pages.map((page) => ({ ...page, flags })) }));
await createOrUpdate(JournalEntry.implementation, game.journal, entries, updateEntry);
await createOrUpdate(RollTable.implementation, game.tables, exported.tables, updateTable);
await removeTheRest();
ui.notifications.info(`Imported ${entries.length} journal entries and ${exported.tables.length} tables.`);
