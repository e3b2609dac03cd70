// The heading, and the list of models.

function showProfileHeading() {
    const {machine, models, measurements} = profile;
    const failed = models.filter((entry) => entry.error).length;
    const slower = measurements.filter((row) => row.slower).length;
    fill(part("subject"), "profile");
    fill(part("verdict"), `Profile of ${counted(models.length, "model")}`,
         failed > 0 && `, ${figure(failed)} with an error`,
         slower > 0 && `; ${counted(slower, "measurement")} slower than the baseline`);
    fill(part("totals"), [
        machine.cpu, counted(machine.cores, "usable core"), machine.simd, machine.compiler,
        machine.core && `Cubism Core ${machine.core}`, machine.osmesa,
        `peak memory ${memorySize(profile.peak_memory_bytes)}`].filter(Boolean).join(" · "));
    fill(part("notices"), ...profile.warnings.map((warning) => make("li", "", warning)));
}

/**
 * A key that breaks at its slashes.
 * @param {string} key
 */
function makeModelTitle(key) {
    return make("span", "title", ...key.split(/(?<=\/)/).flatMap((name) => [name, make("wbr", "")]));
}

// Ranked by the costliest workload that was measured.
function showProfiledModels() {
    const workload = ["frame", ...WORKLOADS].find(
        (name) => profile.measurements.some((row) => row.workload === name)) ?? "frame";
    const costOf = (/** @type {ProfiledModel} */ entry) => singleThreaded(entry, workload)?.median_ns ?? 0;
    const ranked = [...profile.models].sort((a, b) => costOf(b) - costOf(a));
    const choose = (/** @type {number} */ index) => {
        list.mark(index);
        showModelProfile(ranked[index]);
    };
    fill(part("models"), make("h3", "", `By ${workload} time, on one thread`));
    const list = new PagedList(part("models"), ranked, (entry, index) => [
        make("div", "item", makeButton("", () => choose(index), makeModelTitle(entry.model),
            make("small", "", entry.error && makeKeyed("changed", "error "),
                 costOf(entry) > 0 && `${duration(costOf(entry))} · `,
                 entry.vertices !== undefined && `${figure(entry.vertices)} vertices`),
            makeBar(seriesClass(0), costOf(entry) / costOf(ranked[0]))))]);
    part("models").hidden = part("profile").classList.toggle("lone", ranked.length === 1);
    choose(0);
}

function startProfile() {
    const root = document.documentElement.dataset;
    root.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    part("theme").onclick = () => (root.theme = root.theme === "dark" ? "light" : "dark");
    showProfileHeading();
    showProfiledModels();
}

startProfile();
