// The top of the page, the choice of view, and the keyboard.

/** @typedef {"models" | "causes" | "coverage"} Tab */

/** The view. A `model` that is open shows its causes, under the tab of models. */
const place = {tab: /** @type {Tab} */ ("models"), model: /** @type {string | undefined} */ (undefined)};

/** What can be seen now, which is all that "Tick all shown" takes. */
let shownGroups = /** @type {Group[]} */ ([]);

const causeBrowser = new CauseBrowser((group, model) => {
    clearFilters();
    goTo(model === undefined ? "causes" : "models", model);
    causeBrowser.chooseGroup(causeBrowser.groups.findIndex((one) => one.place === group.place));
});

function wordVerdict() {
    const {summary, run} = report;
    const failing = OUTCOMES.filter(fails).reduce((sum, one) => sum + summary.outcomes[one], 0);
    const causes = summary.groups.filter((group) => group.cause).length;
    if (!summary.complete)
        return "This run did not finish";
    if (summary.cases === 0)
        return "Nothing was checked";
    if (failing === 0)
        return run.diff ? "No difference" : summary.outcomes.updated > 0 ? "Goldens updated" : "All is well";
    const verb = run.diff ? (failing === 1 ? "differs" : "differ")
                          : (failing === 1 ? "needs a look" : "need a look");
    return `${figure(failing)} of ${counted(summary.cases, "case")} ${verb}` +
           (causes > 0 ? `, with ${counted(causes, "cause")}` : "");
}

function showHeading() {
    const {summary, run} = report;
    const totals = [
        counted(summary.models, "model"), counted(summary.cases, "case"),
        counted(summary.frames, "frame") +
            (summary.failed_frames > 0 ? `, ${figure(summary.failed_frames)} changed` : ""),
        summary.within_tolerance > 0 && `${figure(summary.within_tolerance)} passed only within tolerance`,
        `${summary.renderer} renderer`,
    ];
    const warnings = Object.values(summary.warnings).map(
        ({first, cases}) => first + (cases > 1 ? ` (and ${counted(cases - 1, "more case")})` : ""));
    document.title = `${wordVerdict()} · pegbar`;
    fill(part("subject"), run.diff ? `${run.diff.old} → ${run.diff.new}` : run.command);
    fill(part("verdict"), wordVerdict());
    fill(part("totals"), totals.filter(Boolean).join(" · "));
    fill(part("notices"), ...[...summary.notices, ...warnings].map((text) => make("li", "", text)));
    for (const outcome of OUTCOMES.filter((one) => summary.outcomes[one] > 0)) {
        const count = summary.outcomes[outcome];
        part("shares").appendChild(make("span", outcome)).style.flexGrow = String(count);
    }
}

function showMatches() {
    const isGrid = place.tab === "models" && place.model === undefined;
    const groups = place.tab === "coverage" ? [] : matchingGroups(place.model);
    // Unless they are asked for, models that pass would bury those that do not.
    const failing = groups.filter((group) => fails(group.outcome));
    shownGroups = isGrid && !isNarrowed() && failing.length > 0 ? failing : groups;
    causeBrowser.list(isGrid ? [] : shownGroups);
    if (isGrid)
        showModels(shownGroups, (model) => goTo("models", model));
    else
        fill(part("models"));
    if (place.tab === "coverage")
        showCoverage(searchWords(searchBox.value));
    part("tick-all").toggleAttribute("disabled", ticksOf(shownGroups).length === 0);
}

function showPlace() {
    const panel = place.model === undefined ? place.tab : "causes";
    for (const tab of ["models", "causes", "coverage"]) {
        part(tab).hidden = tab !== panel;
        part(`tab-${tab}`).setAttribute("aria-pressed", String(tab === place.tab));
    }
    document.body.dataset.panel = panel;
    fill(part("tab-models"), place.model === undefined ? "Models" : "← Models");
    fill(part("open-model"), place.model);
    part("filters").hidden = panel === "coverage";
    showFilters(place.model, showMatches);
    showMatches();
    scrollTo(0, 0);
}

/** The address holds the view, so that Back and Reload work. */
function readAddress() {
    const fields = new URLSearchParams(location.hash.slice(1));
    const tab = fields.get("tab");
    place.tab = tab === "causes" || tab === "coverage" ? tab : "models";
    place.model = fields.get("model") ?? undefined;
    showPlace();
}

/**
 * @param {Tab} tab
 * @param {string} [model]
 */
function goTo(tab, model) {
    history.pushState(null, "", `#${new URLSearchParams(model === undefined ? {tab} : {model})}`);
    readAddress();
}

/** @type {Record<string, () => void>} */
const SHORTCUTS = {
    "j": () => causeBrowser.chooseGroup(causeBrowser.groupIndex + 1),
    "k": () => causeBrowser.chooseGroup(causeBrowser.groupIndex - 1),
    "n": () => causeBrowser.chooseRow(causeBrowser.rowIndex + 1),
    "p": () => causeBrowser.chooseRow(causeBrowser.rowIndex - 1),
    "f": () => causeBrowser.viewer?.nextFrame(),
    "1": () => causeBrowser.viewer?.change({mode: "side"}),
    "2": () => causeBrowser.viewer?.change({mode: "slider"}),
    "3": () => causeBrowser.viewer?.change({mode: "blink"}),
    "4": () => causeBrowser.viewer?.change({mode: "diff"}),
    "+": () => causeBrowser.viewer?.zoomBy(2),
    "=": () => causeBrowser.viewer?.zoomBy(2),
    "-": () => causeBrowser.viewer?.zoomBy(0.5),
    "0": () => causeBrowser.viewer?.zoomBy(1 / MAX_ZOOM),
    "z": () => causeBrowser.viewer?.zoomToChange(),
    "o": () => causeBrowser.viewer?.change({outline: !viewing.outline}),
    "b": () => causeBrowser.viewer?.nextBackdrop(),
    "t": toggleTheme,
    "s": () => causeBrowser.player?.setPlaying(!causeBrowser.player.timer),
    "m": () => goTo("models"),
    "x": () => causeBrowser.toggleTick(causeBrowser.rowIndex),
    "X": () => causeBrowser.toggleTick(),
    "a": () => setTicks(shownGroups, true),
    "c": copyCommand,
    "/": () => searchBox.select(),
    "?": () => /** @type {HTMLDialogElement} */ (part("keys")).showModal(),
};

/** @param {KeyboardEvent} event */
function handleKey(event) {
    if (event.target === searchBox) {
        if (event.key === "Enter" && !event.isComposing)
            searchBox.blur();
        return;
    }
    const action = SHORTCUTS[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || part("keys").hasAttribute("open"))
        return;
    event.preventDefault();
    action();
}

function startReport() {
    followSystemTheme();
    searchBox.oninput = showMatches;
    document.onkeydown = handleKey;
    part("theme").onclick = SHORTCUTS.t;
    part("show-keys").onclick = SHORTCUTS["?"];
    for (const tab of /** @type {Tab[]} */ (["models", "causes", "coverage"]))
        part(`tab-${tab}`).onclick = () => goTo(tab);
    part("tick-all").onclick = SHORTCUTS.a;
    part("tick-none").onclick = () => setTicks(allGroups, false);
    part("copy").onclick = copyCommand;
    onpopstate = readAddress;
    onresize = fitPictures;
    restoreTicks();
    showHeading();
    readAddress();
    showCommand();
}

startReport();
