// The tick boxes, and the `pegbar accept` command that they build.

/** @type {Set<Row>} */
const ticked = new Set();

/** @type {WeakMap<Element, Row[]>} */
const rowsOfBox = new WeakMap();

/** @param {Row} row */
function isAcceptable(row) {
    return Boolean(report.run.accept) && fails(row.outcome) && row.outcome !== "error";
}

const acceptable = report.rows.filter(isAcceptable);

/** @param {string} text */
function shellWord(text) {
    return /^[\w+.,/:-]+$/.test(text) ? text : `'${text.replace(/'/g, "'\\''")}'`;
}

/**
 * Globs have no escapes, so `?` is the narrowest stand-in for a wildcard. It also stands in for
 * what a terminal would obey when it is pasted.
 * @param {string} text
 */
function narrowestGlob(text) {
    return text.normalize().replace(/\*/g, "?").replace(UNPRINTABLE, "?");
}

/**
 * One glob for a model whose every candidate is ticked, else one for each case.
 * @param {Row[]} candidates
 */
function globsOfTicked(candidates) {
    const partial = new Set(candidates.filter((row) => !ticked.has(row)).map((row) => row.model));
    if (partial.size === 0)
        return [];
    const globs = candidates.filter((row) => ticked.has(row)).map((row) =>
        `${narrowestGlob(row.model)}:${partial.has(row.model) ? narrowestGlob(row.case) : "*"}`);
    return [...new Set(globs)];
}

/**
 * The candidates that are not ticked, but that `accept` would take with these globs.
 * @param {Row[]} candidates
 * @param {string[]} globs
 */
function takenUnasked(candidates, globs) {
    const plain = new Set(globs);
    // Otherwise a glob can only match by its spelling, or as "key:*".
    const anyKeyHasColon = candidates.some((row) => row.model.includes(":"));
    const patterns = globs.filter((glob) => glob.includes("?") || anyKeyHasColon && glob.endsWith("*"))
        .map((glob) => glob.replace(/[$()+.[\\\]^{|}]/g, "\\$&").replace(/\?/g, ".").replace("*", ".*"))
        .map((source) => new RegExp(`^${source}$`, "su"));
    const isNamed = (/** @type {string} */ text) =>
        plain.has(text) || patterns.some((pattern) => pattern.test(text));
    return candidates.filter(
        (row) => !ticked.has(row) && (isNamed(caseId(row).normalize()) || isNamed(row.model)));
}

function buildCommand() {
    const prunes = [...ticked].some((row) => row.outcome === "orphan");
    const candidates = acceptable.filter((row) => prunes || row.outcome !== "orphan");
    const globs = globsOfTicked(candidates);
    const words = [report.run.accept, ...(prunes ? ["--prune"] : []),
                   ...(globs.some((glob) => glob.startsWith("-")) ? ["--"] : []),
                   ...globs.map(shellWord)];
    return {text: words.join(" "), unasked: takenUnasked(candidates, globs)};
}

/** @param {Row[]} unasked */
function wordWidening(unasked) {
    const named = unasked.slice(0, 3).map(caseId).join(", ");
    return `This command also accepts ${counted(unasked.length, "case")} that you did not tick, ` +
           `because a glob cannot tell the names apart: ${named}${unasked.length > 3 ? ", …" : ""}`;
}

/** @param {HTMLInputElement} box */
function showTicks(box) {
    const rows = rowsOfBox.get(box) ?? [];
    box.checked = rows.every((row) => ticked.has(row));
    box.indeterminate = !box.checked && rows.some((row) => ticked.has(row));
}

function showCommand() {
    const command = ticked.size > 0 ? buildCommand() : {text: "", unasked: []};
    part("accept").hidden = acceptable.length === 0;
    part("command").textContent = command.text;
    part("accept-warning").hidden = command.unasked.length === 0;
    fill(part("accept-warning"), command.unasked.length > 0 && wordWidening(command.unasked));
    fill(part("accept-count"), `${figure(ticked.size)} of ${figure(acceptable.length)} ticked`);
    fill(part("copy"), "Copy");
    for (const id of ["copy", "tick-none"])
        part(id).toggleAttribute("disabled", ticked.size === 0);
    document.querySelectorAll("input").forEach((box) => rowsOfBox.has(box) && showTicks(box));
}

/**
 * Ticks them all, or unticks them if they all are.
 * @param {Row[]} rows
 */
function toggleTicks(rows) {
    const chosen = rows.filter(isAcceptable);
    const wereAll = chosen.every((row) => ticked.has(row));
    chosen.forEach((row) => (wereAll ? ticked.delete(row) : ticked.add(row)));
    showCommand();
}

/**
 * @param {Row[]} rows All of one outcome.
 * @param {string} label
 */
function makeTickBox(rows, label) {
    if (!isAcceptable(rows[0]))
        return undefined;
    const box = make("input", "");
    box.type = "checkbox";
    box.setAttribute("aria-label", `Accept ${label}`);
    box.onchange = () => toggleTicks(rows);
    rowsOfBox.set(box, rows);
    showTicks(box);
    return box;
}

// The selection is what is left to the user where the page may not write to the clipboard.
async function copyCommand() {
    if (ticked.size === 0)
        return;
    getSelection()?.selectAllChildren(part("command"));
    try {
        await navigator.clipboard.writeText(part("command").textContent ?? "");
        fill(part("copy"), "Copied");
    } catch {
        fill(part("copy"), "Press Ctrl+C");
    }
}
