// All that the page says about one model.

/**
 * @param {string} title
 * @param {string} explanation
 * @param {...Content} contents
 */
function makeCard(title, explanation, ...contents) {
    return make("section", "panel card", make("h3", "", title), make("p", "", explanation), ...contents);
}

/**
 * @param {string[]} headings
 * @param {number[]} wordColumns Those that are not figures.
 * @param {Content[][]} rows
 */
function makeTable(headings, wordColumns, rows) {
    const makeRow = (/** @type {"th" | "td"} */ tag, /** @type {Content[]} */ cells) =>
        make("tr", "", ...cells.map((cell, i) => make(tag, wordColumns.includes(i) ? "words" : "", cell)));
    return make("div", "scrolls",
                make("table", "", makeRow("th", headings), ...rows.map((row) => makeRow("td", row))));
}

/** @param {[string, string, string][]} tiles A label, a figure and a remark each. */
function makeTiles(tiles) {
    return make("div", "tiles", ...tiles.map(([label, value, remark]) =>
        make("div", "", make("span", "", label), make("strong", "", value), make("small", "", remark))));
}

/** @param {ProfiledModel} entry */
function makeOverview(entry) {
    const {vertices, drawables = 0, load_ns = 0, texture_ns} = entry;
    const {rig_bytes = 0, instance_bytes = 0, texture_bytes = 0} = entry;
    const [pose, frame] = [singleThreaded(entry, "random"), singleThreaded(entry, "frame")];
    /** @type {[string, string, string][]} */
    const tiles = [];
    if (pose)
        tiles.push(["A random pose", duration(pose.median_ns), `${threeDigits(pose.per_second)} a second`]);
    if (frame)
        tiles.push([`A frame at ${frame.size}`, duration(frame.median_ns),
                    `${threeDigits(frame.per_second)} a second`]);
    const {curves_ns, physics_ns, at_60_hz: budget} = entry;
    if (curves_ns !== undefined)
        tiles.push(["Curves", duration(curves_ns), "a frame"]);
    if (physics_ns !== undefined)
        tiles.push(["Physics", duration(physics_ns), "a frame"]);
    if (budget?.deformed !== undefined)
        tiles.push(["Deformed at 60 Hz", figure(budget.deformed), `on ${counted(budget.threads, "thread")}`]);
    if (budget?.drawn !== undefined)
        tiles.push(["Drawn at 60 Hz", figure(budget.drawn), `on ${counted(budget.threads, "thread")}`]);
    if (vertices !== undefined)
        tiles.push(["Vertices", figure(vertices), `in ${counted(drawables, "drawable")}`],
                   ["Loading", duration(load_ns), texture_ns ? `and ${duration(texture_ns)} for textures` : ""],
                   ["Memory", memorySize(rig_bytes + texture_bytes), `and ${memorySize(instance_bytes)} a thread`]);
    return make("section", "panel card", make("h2", "", entry.model),
                entry.error && make("p", "failure", entry.error), makeTiles(tiles));
}

/** @param {Measurement} row */
function makeRemarks({times_slower, change, slower, noisy}) {
    return make("span", "",
        times_slower !== undefined && make("span", "tag", `${times_slower.toFixed(1)} times as long`),
        change !== undefined && make("span", slower ? "tag outcome changed" : "tag",
                                     `${change < 0 ? "−" : "+"}${percentage(Math.abs(change))} on baseline`),
        noisy && make("span", "tag", "noisy"));
}

/** @param {Measurement[]} rows */
function makeMeasurementCard(rows) {
    return makeCard("Measurements", `Timed: one pose or frame, over ${counted(profile.repeats, "repeat")}. ` +
                                    "The percentile is of single poses.",
        makeTable(["Workload", "Engine", "Threads", "Median", "99th percentile", "Fastest", "Slowest", "Per second",
                   "ns a vertex", "Efficiency", ""], [0, 1, 10],
            rows.map((row) => [
                makeKeyed(seriesClass(WORKLOADS.indexOf(row.workload)), row.workload), row.engine,
                figure(row.threads), make("strong", "", duration(row.median_ns)),
                row.p99_ns !== undefined && duration(row.p99_ns),
                duration(row.min_ns), duration(row.max_ns), threeDigits(row.per_second),
                row.ns_per_vertex !== null && threeDigits(row.ns_per_vertex),
                row.threads > 1 && percentage(row.efficiency ?? 0), makeRemarks(row)])));
}

/**
 * Gives the cells of one cost among `all`.
 * @param {Cost[]} all
 */
function costCellsAmong(all) {
    const total = all.reduce((sum, one) => sum + one.ns, 0);
    const largest = all.reduce((most, one) => Math.max(most, one.ns), 0);
    return (/** @type {Cost} */ cost, /** @type {string} */ tone) => [
        duration(cost.ns),
        make("span", "portion", percentage(cost.ns / total), makeBar(tone, cost.ns / largest)),
        figure(Math.round(cost.points)), threeDigits(Math.round(10 * cost.keyforms) / 10)];
}

/** @param {SetTiming[]} sets Plain C first. */
function makeInstructionSetCard(sets) {
    /** @type {["random_ns" | "frame_ns", string, string][]} */
    const all = [["random_ns", "Random pose", "random"], ["frame_ns", "Frame", "frame"]];
    const columns = all.filter(([key]) => sets[0][key] !== undefined);
    return makeCard("Instruction sets", "CPU time on one thread. All give the same bits.",
        makeTable(["Set", ...columns.flatMap(([, heading]) => [heading, "Speed-up"])], [0, 2, 4],
            sets.map((set) => [set.simd, ...columns.flatMap(([key, , workload]) => {
                const [ns, plainNs] = [set[key] ?? 0, sets[0][key] ?? 0];
                const leastNs = Math.min(...sets.map((other) => other[key] ?? 0));
                return [duration(ns), make("span", "portion", `${(plainNs / ns).toFixed(1)}×`,
                                           makeBar(seriesClass(WORKLOADS.indexOf(workload)), leastNs / ns))];
            })])));
}

/** @param {(Cost & {name: string})[]} stages */
function makeStageCard(stages) {
    const costCells = costCellsAmong(stages);
    return makeCard("Stages of a random pose", "Timed, with counts of the points moved and keyforms mixed.",
        makeTable(["Stage", "Time", "Share", "Points", "Keyforms"], [0, 2],
                  stages.map((stage) => [stage.name, ...costCells(stage, seriesClass(0))])));
}

/**
 * The costliest objects, of one kind or of all. Shares stay those of the whole model.
 * @param {ObjectCost[]} objects
 * @param {FlameView} flame
 */
function makeObjectList(objects, flame) {
    const listed = 15;
    const costCells = costCellsAmong(objects);
    const kinds = [...new Set([...flame.kinds, ...objects.map((object) => object.kind)])];
    const ofKind = (/** @type {string} */ kind) => objects.filter((object) => !kind || object.kind === kind);
    const rows = make("div", "");
    const show = (/** @type {string} */ kind, /** @type {number} */ most) => {
        const chosen = ofKind(kind);
        buttons.forEach((button, i) => button.setAttribute("aria-pressed", String((kinds[i - 1] ?? "") === kind)));
        fill(rows,
            makeTable(["Object", "Kind", "Time", "Share", "Points", "Keyforms", "Depth"], [0, 1, 3],
                chosen.slice(0, most).map((object) => [
                    make("span", "", object.id, object.name && make("span", "faint", ` ${object.name}`)),
                    object.kind, ...costCells(object, flame.toneOf(object.kind)), figure(object.depth)])),
            chosen.length > most &&
                makeButton("more", () => show(kind, Infinity), `Show all ${figure(chosen.length)}`));
    };
    const buttons = ["", ...kinds].map((kind) => makeButton(flame.toneOf(kind), () => show(kind, listed),
        kind && make("span", "dot"), kind || "all", make("span", "faint", figure(ofKind(kind).length))));
    show("", listed);
    return make("div", "object-list", make("div", "filters", ...buttons), rows);
}

/** @param {ObjectCost[]} objects */
function makeObjectCards(objects) {
    const flame = new FlameView(objects);
    return [
        makeCard("The tree of objects",
                 "Timed, in a random pose. Each box is as wide as its object and all below it. Click to zoom.",
                 flame.element),
        makeCard("Costliest objects",
                 "Timed, without children or the work that objects share. Points, keyforms and depth are counted.",
                 makeObjectList(objects, flame))];
}

/** @param {Record<string, number>} counts */
function makeDrawingCard(counts) {
    return makeCard("Drawing", "Counted, in a mean frame: the same for every renderer.", makeTiles([
        ["Triangles", threeDigits(counts.triangles), `over ${threeDigits(counts.covered_pixels)} pixels`],
        ["Overdraw", `${threeDigits(counts.overdraw)}×`, `${threeDigits(counts.fragments)} fragments`],
        ["Spent on masks", percentage(counts.mask_share), `${threeDigits(counts.mask_fragments)} more fragments`],
        ["Mask sets", threeDigits(counts.mask_sets), "each drawn apart"],
        ["Layers", threeDigits(counts.layers), "drawn off-screen"]]));
}

/** @param {ProfiledModel} entry */
function showModelProfile(entry) {
    const rows = measurementsOf.get(entry.model) ?? [];
    const scaled = rows.filter((row) => row.speedup !== undefined);
    const scalingCard = scaled.some((row) => row.threads > 1) && makeCard(
        "Scaling", "Timed: speed-up against the dashed ideal, and efficiency.",
        makeScalingChart(scaled));
    const stageCard = entry.stages && makeStageCard(entry.stages);
    fill(part("detail"), makeOverview(entry),
         (scalingCard || stageCard) && make("div", "pair", scalingCard, stageCard),
         ...(entry.objects?.length ? makeObjectCards(entry.objects) : []),
         entry.instruction_sets && makeInstructionSetCard(entry.instruction_sets),
         entry.drawing && makeDrawingCard(entry.drawing),
         rows.length > 0 && makeMeasurementCard(rows));
}
