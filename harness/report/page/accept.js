// The tick boxes, and the `pegbar accept` command that they build.
//
// A tick approves one cause in one case, but `accept` takes a case whole. So a case is taken once
// any of its causes is ticked, and the page warns of the others.

/**
 * The cases to take, each with the places of the groups in which it was ticked.
 * @type {Map<Row, Set<number>>}
 */
const ticked = new Map();

/** @type {WeakMap<Element, Group[]>} */
const groupsOfBox = new WeakMap();

/** @param {Row} row */
function isAcceptable(row) {
    return Boolean(report.run.accept && row.accept);
}

const acceptable = report.rows.filter(isAcceptable);

/** Ticks belong to a run, so those of one never show in the page of another. */
const TICKS_KEY = `pegbar-ticks-${report.summary.run}`;

// A browser may refuse storage to a page on disk. The ticks then last until it is reloaded.
function saveTicks() {
    const places = acceptable.flatMap((row, i) => (ticked.has(row) ? [[i, ...ticked.get(row) ?? []]] : []));
    try {
        if (places.length > 0)
            localStorage.setItem(TICKS_KEY, JSON.stringify(places));
        else
            localStorage.removeItem(TICKS_KEY);
    } catch {}
}

function restoreTicks() {
    try {
        for (const [i, ...groups] of JSON.parse(localStorage.getItem(TICKS_KEY) ?? "[]"))
            acceptable[i] && ticked.set(acceptable[i], new Set(groups));
    } catch {}
}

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
    const prunes = [...ticked.keys()].some((row) => row.accept === "prune");
    const candidates = acceptable.filter((row) => prunes || row.accept !== "prune");
    const globs = globsOfTicked(candidates);
    const words = [report.run.accept, ...(prunes ? ["--prune"] : []),
                   ...(globs.some((glob) => glob.startsWith("-")) ? ["--"] : []),
                   ...globs.map(shellWord)];
    return {text: words.join(" "), unasked: takenUnasked(candidates, globs)};
}

/** @param {string[]} names */
function firstFew(names) {
    return names.slice(0, 3).join("; ") + (names.length > 3 ? "; …" : "");
}

/** @param {Row[]} unasked */
function wordWidening(unasked) {
    return `This command also accepts ${counted(unasked.length, "case")} that you did not tick, ` +
           `because a glob cannot tell the names apart: ${firstFew(unasked.map(caseId))}`;
}

function wordUntickedCauses() {
    const places = new Set([...ticked].flatMap(
        ([row, approved]) => (row.groups ?? []).filter((place) => !approved.has(place))));
    const messages = [...places].sort((a, b) => a - b).map((place) => allGroups[place].message);
    return places.size > 0 &&
           `A case is accepted whole, so this also accepts ${counted(places.size, "cause")} ` +
           `that you did not tick: ${firstFew(messages)}`;
}

/**
 * Each acceptable case of these groups, with its group's place.
 * @param {Group[]} groups
 */
function ticksOf(groups) {
    return groups.flatMap(({rows, place}) => rows.filter(isAcceptable).map((row) => ({row, place})));
}

/** @param {{row: Row, place: number}} tick */
function isTicked({row, place}) {
    return Boolean(ticked.get(row)?.has(place));
}

/** @param {HTMLInputElement} box */
function showTicks(box) {
    const ticks = ticksOf(groupsOfBox.get(box) ?? []);
    box.checked = ticks.every(isTicked);
    box.indeterminate = !box.checked && ticks.some(({row}) => ticked.has(row));
}

function showCommand() {
    const command = ticked.size > 0 ? buildCommand() : {text: "", unasked: []};
    const warnings = [wordUntickedCauses(), command.unasked.length > 0 && wordWidening(command.unasked)];
    part("accept").hidden = acceptable.length === 0;
    part("command").textContent = command.text;
    part("accept-warning").hidden = !warnings.some(Boolean);
    fill(part("accept-warning"), ...warnings.map((text) => text && make("p", "", text)));
    part("accept-place").hidden = ticked.size === 0;
    fill(part("accept-place"), "Run it from the folder that the run started in, with this page's folder at ",
         make("code", "", report.run.folder), ". It refuses the results of any other run.");
    fill(part("accept-count"), `${figure(ticked.size)} of ${figure(acceptable.length)} ticked`);
    fill(part("copy"), "Copy");
    for (const id of ["copy", "tick-none"])
        part(id).toggleAttribute("disabled", ticked.size === 0);
    document.querySelectorAll("input").forEach((box) => groupsOfBox.has(box) && showTicks(box));
    fitPictures();
}

/**
 * @param {Group[]} groups
 * @param {boolean} isOn
 */
function setTicks(groups, isOn) {
    for (const {row, place} of ticksOf(groups)) {
        const places = ticked.get(row) ?? new Set();
        if (isOn)
            places.add(place);
        else
            places.delete(place);
        if (places.size > 0)
            ticked.set(row, places);
        else
            ticked.delete(row);
    }
    saveTicks();
    showCommand();
}

/**
 * Ticks them all, or unticks them if they all are.
 * @param {Group[]} groups
 */
function toggleTicks(groups) {
    setTicks(groups, !ticksOf(groups).every(isTicked));
}

/**
 * @param {Group[]} groups Narrowed to the cases that the box stands for.
 * @param {string} label
 */
function makeTickBox(groups, label) {
    if (!groups.some((group) => group.rows.some(isAcceptable)))
        return undefined;
    const box = make("input", "");
    box.type = "checkbox";
    box.setAttribute("aria-label", `Accept ${label}`);
    box.onchange = () => toggleTicks(groups);
    groupsOfBox.set(box, groups);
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
