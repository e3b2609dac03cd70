// A repainted mesh: its old and new art, and where it lies in the atlas.

/** @param {Art} art */
function makeAtlas({texture, atlas, box, width, height}) {
    if (!atlas)
        return undefined;
    const [left, top, right, bottom] = box ?? [0, 0, width, height];
    const mark = make("div", "mark");
    mark.style.inset = [top / height, 1 - right / width, 1 - bottom / height, left / width]
        .map((share) => `${100 * Math.max(share, 0)}%`).join(" ");
    const map = make("div", "atlas", makePicture(atlas, texture), mark);
    map.style.aspectRatio = `${width} / ${height}`;
    return make("figure", "", make("figcaption", "", `${texture}, at ${left}, ${top}`),
                make("div", "screen", map));
}

/** @param {Art} art */
function makeRepaint(art) {
    const of = art.mesh ? ` art of ${art.mesh}` : " texture";
    const sides = [[art.golden, SIDES.golden + of], [art.actual, SIDES.actual + of]];
    return make("section", "repaint", make("div", "screens", ...sides.map(([path, label = ""]) =>
        path && make("figure", "", make("figcaption", "", label),
                     make("div", "screen", makePicture(path, label)))), makeAtlas(art)));
}
