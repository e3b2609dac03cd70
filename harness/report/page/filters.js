// The search and the filters, with their totals.

const searchBox = /** @type {HTMLInputElement} */ (part("search"));

/**
 * A way to narrow the groups, such as by rank. With none of its values chosen it lets all through.
 * @typedef {object} Facet
 * @property {string} name
 * @property {(group: Group) => string | undefined} valueOf
 * @property {Set<string>} chosen
 */

/** @type {Facet[]} */
const FACETS = [
    {name: "Cases", valueOf: (group) => group.outcome, chosen: new Set()},
    {name: "Causes", valueOf: (group) => group.visibility, chosen: new Set()},
    {name: "Kinds", valueOf: (group) => group.cause?.kind, chosen: new Set()},
];

function clearFilters() {
    searchBox.value = "";
    FACETS.forEach((facet) => facet.chosen.clear());
}

function isNarrowed() {
    return searchBox.value.trim() !== "" || FACETS[0].chosen.size > 0;
}

/**
 * The groups narrowed to the rows that match, without the empty ones.
 * @param {string} [model] Only this one's.
 * @returns {Group[]}
 */
function matchingGroups(model) {
    const words = searchWords(searchBox.value);
    return allGroups.flatMap((group) => {
        if (FACETS.some(({valueOf, chosen}) => chosen.size > 0 && !chosen.has(valueOf(group) ?? "")))
            return [];
        const {cause} = group;
        const told = cause && words.length > 0 ? [
            group.message, cause.kind, cause.file, cause.part, ...cause.drawables ?? [],
            ...(cause.members ?? []).map((member) => member.message),
        ] : [];
        const left = wordsMissingFrom(told.join("\n"), words);
        const matches = (/** @type {Row} */ row) => (model === undefined || row.model === model) &&
            (left.length === 0 ||
             wordsMissingFrom(`${caseId(row)}\n${cause ? "" : row.message ?? ""}`, left).length === 0);
        const rows = group.rows.filter(matches);
        return rows.length > 0 ? [{...group, rows}] : [];
    });
}

/**
 * How many cases have each outcome, or how many causes each rank or kind.
 * @param {Facet} facet
 * @param {string} [model]
 */
function totalsOf(facet, model) {
    const isHere = (/** @type {Row} */ row) => model === undefined || row.model === model;
    const values = facet === FACETS[0]
        ? report.rows.filter(isHere).map((row) => row.outcome)
              .sort((a, b) => OUTCOMES.indexOf(a) - OUTCOMES.indexOf(b))
        : allGroups.filter((group) => group.rows.some(isHere)).map(facet.valueOf);
    /** @type {Map<string, number>} */
    const totals = new Map();
    for (const value of values)
        value && totals.set(value, (totals.get(value) ?? 0) + 1);
    return totals;
}

/**
 * @param {string | undefined} model
 * @param {() => void} refresh
 */
function showFilters(model, refresh) {
    const sets = FACETS.map((facet) => {
        const totals = totalsOf(facet, model);
        facet.chosen.forEach((value) => totals.has(value) || facet.chosen.delete(value));
        const buttons = [...totals].map(([value, count]) => {
            const label = facet === FACETS[0] ? outcomeLabel(/** @type {Outcome} */ (value))
                : facet === FACETS[1] ? VISIBILITIES[/** @type {Visibility} */ (value)] : value;
            const button = makeButton(facet === FACETS[2] ? "" : value, () => {
                if (!facet.chosen.delete(value))
                    facet.chosen.add(value);
                button.setAttribute("aria-pressed", String(facet.chosen.has(value)));
                refresh();
            }, facet !== FACETS[2] && make("span", "dot"), make("strong", "", figure(count)), label);
            button.setAttribute("aria-pressed", String(facet.chosen.has(value)));
            return button;
        });
        return buttons.length > 0 && make("div", "", make("span", "faint", facet.name), ...buttons);
    });
    fill(part("filters"), ...sets);
}
