// The run, as html.c embeds it, and its cases grouped by cause.

/**
 * @typedef {"error" | "changed" | "new" | "orphan" | "expected" | "updated" | "skipped" | "pass"}
 *     Outcome
 * @typedef {Record<string, number>} Pose
 *
 * @typedef {object} Cause
 * @property {string} kind
 * @property {string} [object]
 * @property {string} [object_kind]
 * @property {string} [file]
 * @property {string[]} [drawables]
 * @property {number} [drawable_count]
 *
 * @typedef {object} Preview
 * @property {number} frame
 * @property {Pose} [pose]
 * @property {number} [width]
 * @property {number} [height]
 * @property {number} [pixels]
 * @property {number[]} [focus]
 * @property {string} [golden]
 * @property {string} [actual]
 * @property {string} [diff]
 * @property {string} [outline]
 * @property {string} [object] What the outline is of.
 * @property {boolean} [shows_moves]
 * @property {{object: string, outline: string, focus?: number[]}[]} [outlines] Of other causes.
 *
 * @typedef {object} Row
 * @property {string} model Embedded only where it differs from the row before.
 * @property {string} case
 * @property {Outcome} outcome
 * @property {number} [frames]
 * @property {number} [failed_frames]
 * @property {string} [message]
 * @property {string[]} [remarks]
 * @property {number[]} [groups] Places in the summary's groups, the likeliest first.
 * @property {Preview[]} [previews]
 * @property {string} [previews_in] The folder of previews that were left out.
 *
 * @typedef {object} SummaryGroup
 * @property {Outcome} outcome
 * @property {string} message
 * @property {"visible" | "subpixel" | "data"} [visibility]
 * @property {Cause} [cause]
 * @typedef {SummaryGroup & {rows: Row[]}} Group
 *
 * @typedef {object} ModelCoverage
 * @property {string} model
 * @property {number} keyforms
 * @property {number} keyforms_exercised
 * @property {number} drawables
 * @property {number} drawables_seen
 * @property {{object: string, keyforms: number, exercised: number}[]} unexercised
 * @property {string[]} never_seen
 *
 * @typedef {object} Summary
 * @property {boolean} complete
 * @property {string} renderer
 * @property {number} status
 * @property {number} models
 * @property {number} cases
 * @property {number} frames
 * @property {number} failed_frames
 * @property {number} within_tolerance
 * @property {Record<Outcome, number>} outcomes
 * @property {string[]} notices
 * @property {Record<string, {first: string, cases: number}>} warnings
 * @property {SummaryGroup[]} groups
 *
 * @typedef {object} EmbeddedRun
 * @property {{command?: string, accept?: string, diff?: {old: string, new: string}}} run
 * @property {Summary} summary
 * @property {Row[]} rows
 * @property {ModelCoverage[]} coverage
 */

/** @type {EmbeddedRun} */
const report = JSON.parse(part("data").textContent ?? "");

/** What the two sides of a comparison are called. */
const SIDES = report.run.diff ? {golden: "Old", actual: "New"} : {golden: "Golden", actual: "Actual"};

/** @type {Outcome[]} */
const OUTCOMES = ["error", "changed", "new", "orphan", "expected", "updated", "skipped", "pass"];

const VISIBILITIES = {visible: "visible", subpixel: "under a pixel", data: "data only"};

/** @param {Outcome} outcome */
function fails(outcome) {
    return OUTCOMES.indexOf(outcome) <= OUTCOMES.indexOf("orphan");
}

/** @param {Outcome} outcome */
function outcomeLabel(outcome) {
    return outcome !== "pass" ? outcome : report.run.diff ? "same" : "passed";
}

/** @param {Row} row */
function caseId(row) {
    return `${row.model}:${row.case}`;
}

/**
 * The title of the rows that belong to no cause.
 * @param {Outcome} outcome
 */
function leftoverTitle(outcome) {
    /** @type {Partial<Record<Outcome, string>>} */
    const titles = {
        expected: "Failed as the manifest expects",
        updated: "Their goldens were written",
        skipped: "Not checked",
        pass: report.run.diff ? "The same on both sides" : "These match their goldens",
    };
    return titles[outcome] ?? "Further causes, too many to list one by one";
}

/**
 * How well a case shows a cause: with a golden to compare, as its likeliest, in a simple pose.
 * @param {Row} row
 * @param {number} groupIndex
 */
function meritAsExample(row, groupIndex) {
    const preview = row.previews?.[0];
    if (!preview)
        return 0;
    return (preview.diff ? 4 : 0) + (row.groups?.[0] === groupIndex ? 2 : 0) +
           (preview.shows_moves ? 1 : 0) + 1 / (2 + Object.keys(preview.pose ?? {}).length);
}

/** Every row is in at least one group: the summary's in their rank, then one for each outcome. */
function gatherGroups() {
    /** @type {Group[]} */
    const causes = report.summary.groups.map((group) => ({...group, rows: []}));
    /** @type {Group[]} */
    const others = OUTCOMES.map((outcome) => ({outcome, message: leftoverTitle(outcome), rows: []}));
    let model = "";
    for (const row of report.rows) {
        model = row.model ??= model;
        row.groups?.forEach((index) => causes[index].rows.push(row));
        if (!row.groups)
            others[OUTCOMES.indexOf(row.outcome)].rows.push(row);
    }
    causes.forEach((group, index) => {
        group.rows.sort((a, b) => meritAsExample(b, index) - meritAsExample(a, index));
    });
    return [...causes, ...others];
}

const allGroups = gatherGroups();

/**
 * The words of a search, each of which a text must hold.
 * @param {string} query
 */
function searchWords(query) {
    return query.normalize().toLowerCase().split(/\s+/).filter(Boolean);
}

/**
 * @param {string} text
 * @param {string[]} words
 */
function wordsMissingFrom(text, words) {
    const folded = text.normalize().toLowerCase();
    return words.filter((word) => !folded.includes(word));
}

/**
 * The groups narrowed to the rows that match, without the empty ones.
 * @param {string[]} words
 * @param {Set<Outcome>} outcomes None means all.
 * @returns {Group[]}
 */
function matchingGroups(words, outcomes) {
    return allGroups.flatMap((group) => {
        if (outcomes.size > 0 && !outcomes.has(group.outcome))
            return [];
        const {cause} = group;
        const told = cause ? [group.message, cause.kind, cause.file, ...cause.drawables ?? []] : [];
        const left = wordsMissingFrom(told.join("\n"), words);
        const matches = (/** @type {Row} */ row) =>
            wordsMissingFrom(`${caseId(row)}\n${cause ? "" : row.message ?? ""}`, left).length === 0;
        const rows = left.length > 0 ? group.rows.filter(matches) : group.rows;
        return rows.length > 0 ? [{...group, rows}] : [];
    });
}
