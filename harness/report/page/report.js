// The run, as page.c embeds it, and its cases grouped by cause.

/**
 * @typedef {"error" | "changed" | "new" | "orphan" | "expected" | "updated" | "skipped" | "pass"}
 *     Outcome
 * @typedef {"visible" | "subpixel" | "data"} Visibility
 * @typedef {Record<string, number>} Pose
 *
 * @typedef {object} Cause
 * @property {string} kind
 * @property {string} message
 * @property {string} [part]
 * @property {string} [object]
 * @property {string} [object_kind]
 * @property {string} [file]
 * @property {string[]} [drawables]
 * @property {number} [drawable_count]
 * @property {{message: string}[]} [members]
 * @property {number} [member_count]
 *
 * @typedef {object} Playback Two sheets of square frames, row by row.
 * @property {string} golden
 * @property {string} actual
 * @property {number} columns
 * @property {number[]} seconds Of each frame.
 *
 * @typedef {{id: string, name?: string, golden: number[], actual: number[]}} Channel
 *
 * @typedef {object} Art
 * @property {string} [mesh]
 * @property {string} [golden]
 * @property {string} [actual]
 * @property {string} texture
 * @property {string} [atlas]
 * @property {number} width Of the texture; `box` is in its texels.
 * @property {number} height
 * @property {number[]} [box]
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
 * @property {number} [group] Of a close-up: its cause's place in the summary's groups.
 * @property {"vertices" | "trace" | "picture" | "art" | "model" | "curve"} [golden_from]
 * @property {boolean} [alone]
 * @property {boolean} [shapes]
 * @property {number} [gain] How many times a faint difference is exaggerated.
 * @property {number} [time]
 * @property {Playback} [playback]
 * @property {{seconds: number[], channels: Channel[]}} [curves]
 * @property {Art[]} [art]
 *
 * @typedef {object} Row
 * @property {string} model Embedded only where it differs from the row before.
 * @property {string} case
 * @property {Outcome} outcome
 * @property {number} [frames]
 * @property {number} [failed_frames]
 * @property {string} [message]
 * @property {string[]} [remarks]
 * @property {"store" | "prune"} [accept] What accepting it does.
 * @property {string} [thumbnail] Of its model.
 * @property {number[]} [groups] Places in the summary's groups, the likeliest first.
 * @property {Preview[]} [previews]
 * @property {string} [previews_in] The folder of previews that were left out.
 *
 * @typedef {object} SummaryGroup
 * @property {Outcome} outcome
 * @property {string} message
 * @property {Visibility} [visibility]
 * @property {Cause} [cause]
 * @typedef {SummaryGroup & {rows: Row[], place: number}} Group `place` is in allGroups.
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
 * @property {string} run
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
 * @property {{folder: string, command?: string, accept?: string, diff?: {old: string, new: string}}} run
 * @property {Summary} summary
 * @property {Row[]} rows
 * @property {ModelCoverage[]} coverage
 */

/** @type {EmbeddedRun} */
const report = JSON.parse(part("data").textContent ?? "");

/** What the two sides of a comparison are called. */
const SIDES = report.run.diff ? {golden: "Old", actual: "New"} : {golden: "Before", actual: "After"};

/** @type {Outcome[]} */
const OUTCOMES = ["error", "changed", "new", "orphan", "expected", "updated", "skipped", "pass"];

const VISIBILITIES = {visible: "visible", subpixel: "too slight to see", data: "data only"};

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
 * How well a case shows a cause: close up, with a golden to compare, as its likeliest, in a simple pose.
 * @param {Row} row
 * @param {number} groupIndex
 */
function meritAsExample(row, groupIndex) {
    const preview = row.previews?.[0];
    if (!preview)
        return 0;
    return (row.previews?.some((one) => one.group === groupIndex) ? 8 : 0) +
           (preview.diff ? 4 : 0) + (row.groups?.[0] === groupIndex ? 2 : 0) +
           (preview.shows_moves ? 1 : 0) + 1 / (2 + Object.keys(preview.pose ?? {}).length);
}

/**
 * Every row is in at least one group: the summary's in their rank, then one for changes that pass,
 * then one for each outcome.
 */
function gatherGroups() {
    /** @type {SummaryGroup} */
    const allowed = {outcome: "pass", message: "Changed, but too little to fail the run"};
    const leftovers = OUTCOMES.map((outcome) => ({outcome, message: leftoverTitle(outcome)}));
    /** @type {Group[]} */
    const groups = [...report.summary.groups, allowed, ...leftovers].map(
        (group, place) => ({...group, place, rows: []}));
    const causeCount = report.summary.groups.length;
    let model = "";
    for (const row of report.rows) {
        model = row.model ??= model;
        const isAllowed = row.outcome === "pass" && row.accept === "store";
        const places = row.groups ?? [causeCount + (isAllowed ? 0 : 1 + OUTCOMES.indexOf(row.outcome))];
        places.forEach((place) => groups[place].rows.push(row));
    }
    for (const {rows, place} of groups.slice(0, causeCount))
        rows.sort((a, b) => meritAsExample(b, place) - meritAsExample(a, place));
    return groups;
}

const allGroups = gatherGroups();

/** Each model's picture. */
const thumbnails = new Map(
    report.rows.flatMap((row) => (row.thumbnail ? [[row.model, row.thumbnail]] : [])));

/**
 * By "place model". A cause is drawn close up once for each model, in one of its cases, and a faint
 * one once more with its difference exaggerated.
 * @type {Map<string, Preview[]>}
 */
const closeUps = new Map();
for (const {model, previews = []} of report.rows) {
    for (const preview of previews.filter((one) => one.group !== undefined)) {
        const key = `${preview.group} ${model}`;
        closeUps.set(key, [...(closeUps.get(key) ?? []), preview]);
    }
}

/**
 * @param {Group} group
 * @param {string} model
 */
function closeUpsOf(group, model) {
    return closeUps.get(`${group.place} ${model}`) ?? [];
}
