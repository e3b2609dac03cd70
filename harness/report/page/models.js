// The first view: a card for each model that needs a look, the worst first.

/**
 * @typedef {object} ModelStory
 * @property {string} model
 * @property {Group[]} groups In their rank, each narrowed to this model's cases.
 */

/**
 * The groups come ranked, so models come in the order of their gravest cause.
 * @param {Group[]} groups
 * @returns {ModelStory[]}
 */
function storiesOf(groups) {
    /** @type {Map<string, ModelStory>} */
    const stories = new Map();
    for (const group of groups) {
        for (const row of group.rows) {
            const story = stories.get(row.model) ?? {model: row.model, groups: []};
            stories.set(row.model, story);
            if (story.groups[story.groups.length - 1]?.place !== group.place)
                story.groups.push({...group, rows: []});
            story.groups[story.groups.length - 1].rows.push(row);
        }
    }
    return [...stories.values()];
}

/** @param {ModelStory} story */
function makeCardPictures({model, groups}) {
    const closeUp = groups.flatMap((group) => closeUpsOf(group, model)).find((one) => one.actual);
    const pictures = [[thumbnails.get(model), ""], [closeUp?.golden, SIDES.golden],
                      [closeUp?.actual, SIDES.actual]];
    const figures = pictures.flatMap(([path, label = ""]) => (path ? [
        make("figure", "", makePicture(path, label || model), label && make("figcaption", "", label)),
    ] : []));
    return figures.length > 0 && make("div", "pictures", ...figures);
}

/** @param {Group} group */
function lineOfStory(group) {
    if (group.outcome === "new")
        return `${counted(group.rows.length, "case")} without goldens`;
    return group.outcome === "orphan" ? group.rows[0].message : group.message;
}

/**
 * @param {ModelStory} story
 * @param {(model: string) => void} open
 */
function makeModelCard(story, open) {
    const told = 2;
    const {model, groups} = story;
    const slash = model.lastIndexOf("/") + 1;
    const ranks = Object.entries(VISIBILITIES).map(([rank, words]) => {
        const count = groups.filter((group) => group.visibility === rank).length;
        return count > 0 && make("span", `tag ${rank}`, `${count} ${words}`);
    });
    const outcomes = [...new Set(groups.filter((group) => !group.cause).map((group) => group.outcome))];
    const card = make("article", "model-card panel",
        makeButton("", () => open(model), makeCardPictures(story),
            make("h2", "", ...model.slice(slash).split(/(?=\.)/).flatMap((word) => [word, make("wbr", "")])),
            make("p", "faint folder", model.slice(0, slash)),
            make("ul", "story", ...groups.slice(0, told).map((group) => make("li", "", lineOfStory(group)))),
            make("div", "tags", ...ranks,
                 ...outcomes.map((one) => make("span", `tag outcome ${one}`, outcomeLabel(one))),
                 groups.length > told && make("span", "faint", `and ${groups.length - told} more`))),
        makeTickBox(groups, model));
    card.title = printable(model);
    return card;
}

/**
 * @param {Group[]} groups
 * @param {(model: string) => void} open
 */
function showModels(groups, open) {
    const stories = storiesOf(groups);
    const isGallery = groups.every((group) => group.outcome === "new");
    part("models").classList.toggle("gallery", isGallery);
    fill(part("models"), stories.length === 0 && make("p", "empty", "No model matches."));
    const page = 96, step = 12;
    const list = new PagedList(part("models"), stories, (story) => [makeModelCard(story, open)],
                               isGallery ? page : step);
    // Cards with close-ups are slow to lay out, so they come a screen at a time, between paints.
    const fillPage = () => {
        if (list.made.length < page && list.more.isConnected) {
            list.grow();
            requestAnimationFrame(() => setTimeout(fillPage));
        } else {
            list.pageSize = page;
        }
    };
    requestAnimationFrame(() => setTimeout(fillPage));
}
