// The top of the page, the search and filters, and the keyboard.

const searchBox = /** @type {HTMLInputElement} */ (part("search"));

/** @type {Set<Outcome>} */
const chosenOutcomes = new Set();

const causeBrowser = new CauseBrowser((group) => {
    searchBox.value = "";
    chosenOutcomes.clear();
    showMatches();
    causeBrowser.chooseGroup(causeBrowser.groups.findIndex((one) => one.cause === group.cause));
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
        const toggle = () => {
            if (!chosenOutcomes.delete(outcome))
                chosenOutcomes.add(outcome);
            showMatches();
        };
        part("filters").append(makeButton(outcome, toggle, make("span", "dot"),
                                          make("strong", "", figure(count)), outcomeLabel(outcome)));
    }
}

function showMatches() {
    const words = searchWords(searchBox.value);
    for (const filter of part("filters").children) {
        const isOn = chosenOutcomes.has(/** @type {Outcome} */ (filter.className));
        filter.setAttribute("aria-pressed", String(isOn));
    }
    if (part("results").hidden)
        showCoverage(words);
    else
        causeBrowser.list(matchingGroups(words, chosenOutcomes));
}

/** @param {"results" | "coverage"} chosen */
function showTab(chosen) {
    for (const tab of ["results", "coverage"]) {
        part(tab).hidden = tab !== chosen;
        part(`tab-${tab}`).setAttribute("aria-pressed", String(tab === chosen));
    }
    part("filters").hidden = chosen !== "results";
    showMatches();
}

/** @param {boolean} isDark */
function setTheme(isDark) {
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
}

function tickAllShown() {
    causeBrowser.groups.flatMap((group) => group.rows).filter(isAcceptable)
        .forEach((row) => ticked.add(row));
    showCommand();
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
    "t": () => setTheme(document.documentElement.dataset.theme !== "dark"),
    "x": () => toggleTicks(causeBrowser.rows.slice(causeBrowser.rowIndex, causeBrowser.rowIndex + 1)),
    "X": () => toggleTicks(causeBrowser.rows),
    "a": tickAllShown,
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
    const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
    systemIsDark.onchange = () => setTheme(systemIsDark.matches);
    setTheme(systemIsDark.matches);
    searchBox.oninput = showMatches;
    document.onkeydown = handleKey;
    part("theme").onclick = SHORTCUTS.t;
    part("show-keys").onclick = SHORTCUTS["?"];
    part("tab-results").onclick = () => showTab("results");
    part("tab-coverage").onclick = () => showTab("coverage");
    part("tick-all").onclick = tickAllShown;
    part("tick-none").onclick = () => toggleTicks([...ticked]);
    part("copy").onclick = copyCommand;
    showHeading();
    showMatches();
    showCommand();
}

startReport();
