// What each model's frames exercised, the least covered first.

/**
 * @param {number} done
 * @param {number} total
 */
function shareOf(done, total) {
    return total > 0 ? done / total : 1;
}

/**
 * @param {number} done
 * @param {number} total
 */
function makeGauge(done, total) {
    if (total === 0)
        return make("div", "gauge faint", "none");
    const percent = Math.floor(100 * done / total);
    const gauge = make("div", `gauge ${done === total ? "pass" : "orphan"}`, `${percent}% `,
                       make("span", "faint", `${figure(done)} of ${figure(total)}`), make("div", ""));
    gauge.style.setProperty("--share", `${percent}%`);
    return gauge;
}

/** @param {ModelCoverage} model */
function makeModelCoverage(model) {
    const unlisted = model.drawables - model.drawables_seen - model.never_seen.length;
    const unexercised = model.unexercised.map(
        ({object, exercised, keyforms}) => `${object} (${exercised} of ${keyforms})`);
    return make("details", "",
        make("summary", "", make("code", "", model.model),
             makeGauge(model.keyforms_exercised, model.keyforms),
             makeGauge(model.drawables_seen, model.drawables)),
        makeFacts([
            ["Never seen",
             model.never_seen.join(", ") + (unlisted > 0 ? ` and ${unlisted} more` : "") || "none"],
            ["Not fully exercised", unexercised.join(", ") || "none"],
        ]));
}

/** @param {string[]} words */
function showCoverage(words) {
    const share = (/** @type {ModelCoverage} */ model) =>
        shareOf(model.keyforms_exercised, model.keyforms) +
        shareOf(model.drawables_seen, model.drawables);
    const models = report.coverage.filter((one) => wordsMissingFrom(one.model, words).length === 0)
        .sort((a, b) => share(a) - share(b));
    fill(part("coverage"),
         make("p", "", "What a pass is worth: a keyform that had no weight in any frame, or a " +
                       "drawable that no picture showed, can change without moving a vertex or a pixel."),
         make("div", "columns",
              ...["Model", "Keyforms exercised", "Drawables seen"].map((name) => make("span", "", name))),
         models.length === 0 && make("p", "empty", "No model to show."));
    new PagedList(part("coverage"), models, (model) => [makeModelCoverage(model)]);
}
