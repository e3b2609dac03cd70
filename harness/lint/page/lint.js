// The findings, model by model, the gravest first.

/**
 * @typedef {{id: string, severity: string, fix: string, count: number, occurrences: string[]}} LintFinding
 * @typedef {{texture: string, width: number, height: number, share: number}} AtlasUse
 * @typedef {{model: string, silenced: number, findings: LintFinding[], atlases: AtlasUse[],
 *            portrait?: string}} LintedModel
 */

/** @type {{notices: string[], models: LintedModel[]}} */
const linted = JSON.parse(part("data").textContent ?? "");

const LINT_SEVERITIES = ["severe", "warning", "note"];
const OCCURRENCES_IN_VIEW = 6;
let chosenSeverity = "";

/** @param {string[]} messages */
function makeOccurrences(messages) {
    const list = make("ul", "");
    for (const message of messages)
        list.append(make("li", "", message));
    return list;
}

/**
 * @param {LintFinding} finding
 * @param {boolean} isOpen
 */
function makeFinding(finding, isOpen) {
    const {severity, id, count, occurrences, fix} = finding;
    const folded = occurrences.slice(OCCURRENCES_IN_VIEW);
    const more = make("details", "", make("summary", "", `${figure(folded.length)} more`),
                      makeOccurrences(folded));
    more.open = isOpen;
    return make("section", "finding",
        make("h3", "", make("span", `tag outcome ${severity}`, severity), make("code", "", id),
             count > 1 && make("span", "faint", `${figure(count)} times`)),
        makeOccurrences(occurrences.slice(0, OCCURRENCES_IN_VIEW)), folded.length > 0 && more,
        make("p", "faint", `To fix: ${fix}.`));
}

/** @param {AtlasUse} atlas */
function makeAtlasUse({texture, width, height, share}) {
    const used = make("div", "");
    used.style.width = `${100 * share}%`;
    return make("div", "atlas", `${Math.round(100 * share)}% in use of ${width} × ${height}`,
                make("div", "bar", used), texture.split("/").pop());
}

/**
 * @param {LintedModel} entry
 * @param {boolean} isOpen
 */
function makeLintedModel({model, findings, atlases, portrait}, isOpen) {
    if (findings.length === 0)
        return make("article", "model clean panel", make("h2", "", model),
                    make("span", "faint", "No findings"));
    const picture = portrait && Object.assign(make("img", ""), {src: portrait, alt: model});
    return make("article", "model panel", make("div", "", picture, ...atlases.map(makeAtlasUse)),
        make("div", "", make("h2", "", model),
             ...findings.map((finding) => makeFinding(finding, isOpen))));
}

/** @param {LintedModel} entry */
function gravityOf({findings}) {
    return findings.length > 0 ? LINT_SEVERITIES.indexOf(findings[0].severity) : LINT_SEVERITIES.length;
}

/** @param {boolean} [isWhole] For printing: nothing is folded, or left for later. */
function showLintedModels(isWhole = false) {
    const words = searchWords(/** @type {HTMLInputElement} */ (part("search")).value);
    const shown = linted.models.flatMap((entry) => {
        const left = wordsMissingFrom(entry.model, words);
        const findings = entry.findings.filter(({severity, id, occurrences}) =>
            [severity, ""].includes(chosenSeverity) &&
            wordsMissingFrom([id, ...occurrences].join(" "), left).length === 0);
        return findings.length > 0 || (!chosenSeverity && left.length === 0) ? {...entry, findings} : [];
    }).sort((a, b) => gravityOf(a) - gravityOf(b));
    fill(part("models"), shown.length === 0 && make("p", "empty", "Nothing to show."));
    new PagedList(part("models"), shown,
                  (entry) => [makeLintedModel(entry, isWhole || words.length > 0)],
                  isWhole ? shown.length : undefined);
}

function showSeverityFilters() {
    const all = linted.models.flatMap((entry) => entry.findings);
    fill(part("severities"), ...LINT_SEVERITIES.map((severity) => {
        const count = all.filter((finding) => finding.severity === severity).length;
        const button = makeButton(severity, () => {
            chosenSeverity = chosenSeverity === severity ? "" : severity;
            showSeverityFilters();
            showLintedModels();
        }, make("span", "dot"), severity === "severe" ? `${figure(count)} severe` : counted(count, severity));
        button.setAttribute("aria-pressed", String(chosenSeverity === severity));
        return count > 0 && button;
    }));
}

function showLintHeading() {
    const {models, notices} = linted;
    const faulty = models.filter((entry) => gravityOf(entry) < LINT_SEVERITIES.indexOf("note")).length;
    const silenced = models.reduce((sum, entry) => sum + entry.silenced, 0);
    fill(part("verdict"), faulty > 0
        ? `${figure(faulty)} of ${counted(models.length, "model")} ${faulty === 1 ? "needs" : "need"} attention`
        : `No warnings in ${counted(models.length, "model")}`);
    fill(part("totals"), "A severe finding breaks the model or a budget. A warning goes wrong in some ",
         "applications. A note may be intended.",
         silenced > 0 && ` The manifest silences ${counted(silenced, "finding")}.`);
    fill(part("notices"), ...notices.map((notice) => make("li", "", notice)));
}

followSystemTheme();
part("theme").onclick = toggleTheme;
part("search").oninput = () => showLintedModels();
addEventListener("beforeprint", () => showLintedModels(true));
showLintHeading();
showSeverityFilters();
showLintedModels();
