// The list of causes, and the cases and pictures of the chosen one.

/** @param {Group} group */
function sectionOf(group) {
    if (!fails(group.outcome))
        return "Not failing";
    const sections = {error: "Errors", new: "New", orphan: "Orphans", changed: "Changed"};
    return group.visibility ? VISIBILITIES[group.visibility]
                            : sections[/** @type {keyof typeof sections} */ (group.outcome)];
}

/** @param {Row[]} rows */
function extentInWords(rows) {
    const models = new Set(rows.map((row) => row.model)).size;
    return counted(rows.length, "case") + (models > 1 ? ` in ${counted(models, "model")}` : "");
}

/** @param {Row} row */
function framesInWords({frames = 0, failed_frames: failed = 0}) {
    if (frames === 0)
        return "";
    return failed > 0 ? `${figure(failed)} of ${counted(frames, "frame")} changed`
                      : counted(frames, "frame");
}

/** @param {Group} group */
function makeCauseHeading(group) {
    const {cause, outcome, visibility} = group;
    const tags = [cause?.kind, cause?.object_kind, visibility && VISIBILITIES[visibility]];
    const extent = [extentInWords(group.rows), cause?.file];
    return make("div", "cause",
                make("div", "tags", make("span", `tag outcome ${outcome}`, outcomeLabel(outcome)),
                     ...[...new Set(tags)].map((tag) => tag && make("span", "tag", tag))),
                make("h2", "", group.message),
                make("p", "faint", extent.filter(Boolean).join(" · ")));
}

/** @param {Cause | undefined} cause */
function drawablesInWords(cause) {
    const listed = cause?.drawables ?? [];
    const others = (cause?.drawable_count ?? 0) - listed.length;
    return listed.join(", ") + (others > 0 ? ` and ${others} more` : "");
}

class CauseBrowser {
    /** @param {(group: Group) => void} reveal Shows a cause that the search may be hiding. */
    constructor(reveal) {
        this.reveal = reveal;
        /** @type {Group[]} */
        this.groups = [];
        this.groupIndex = 0;
        this.rowIndex = 0;
        /** @type {PagedList<Group> | undefined} */
        this.groupList = undefined;
        /** @type {PagedList<Row> | undefined} */
        this.rowList = undefined;
        /** @type {Viewer | undefined} */
        this.viewer = undefined;
        this.caseView = make("div", "case");
    }

    /** @returns {Row[]} */
    get rows() {
        return this.groups[this.groupIndex]?.rows ?? [];
    }

    /** @param {Group[]} groups */
    list(groups) {
        this.groups = groups;
        this.viewer = undefined;
        fill(part("detail"));
        fill(part("groups"), groups.length === 0 && make("p", "empty", "No case matches."));
        this.groupList = new PagedList(part("groups"), groups, (group, index) => {
            const opens = index === 0 || sectionOf(groups[index - 1]) !== sectionOf(group);
            const about = [group.cause?.kind ?? outcomeLabel(group.outcome), extentInWords(group.rows)];
            const item = make("div", "item", makeTickBox(group.rows, group.message),
                makeButton("", () => this.chooseGroup(index), make("span", "title", group.message),
                           make("small", "", make("span", `dot ${group.outcome}`), about.join(" · "))));
            return opens ? [make("h3", "", sectionOf(group)), item] : [item];
        });
        this.chooseGroup(0);
    }

    /** @param {number} index */
    chooseGroup(index) {
        const group = this.groups[index];
        if (!group || !this.groupList)
            return;
        this.groupIndex = index;
        const item = this.groupList.mark(index);
        const list = part("groups");
        // Not scrollIntoView, which would move the whole page too.
        const shownHeight = Math.min(list.clientHeight,
                                     innerHeight - list.getBoundingClientRect().top - 70);
        list.scrollTop = Math.min(item.offsetTop - 40, Math.max(
            list.scrollTop, item.offsetTop + item.offsetHeight - shownHeight));
        const cases = make("div", "cases panel", make("h3", "", extentInWords(group.rows)));
        this.rowList = new PagedList(cases, group.rows, (row, i) => [
            make("div", "item", makeTickBox([row], caseId(row)),
                 makeButton("", () => this.openRow(i), make("code", "", caseId(row)),
                            make("small", "", framesInWords(row)))),
        ]);
        fill(part("detail"), make("div", "panel", makeCauseHeading(group), this.caseView), cases);
        this.chooseRow(0);
    }

    /** @param {number} index */
    openRow(index) {
        this.chooseRow(index);
        this.caseView.scrollIntoView({block: "nearest"});
    }

    /**
     * Accepting a case accepts all its causes, so they are shown with it.
     * @param {Row} row
     * @param {Group} shown
     */
    makeOtherCauses(row, shown) {
        const most = 8;
        const others = (row.groups ?? []).map((index) => allGroups[index])
            .filter((group) => group.cause !== shown.cause);
        const items = others.slice(0, most).map(
            (group) => make("li", "", makeButton("", () => this.reveal(group), group.message)));
        return others.length > 0 && make("ul", "", ...items,
            others.length > most && make("li", "faint", `and ${others.length - most} more`));
    }

    /** @param {number} index */
    chooseRow(index) {
        const group = this.groups[this.groupIndex];
        const row = this.rows[index];
        if (!row)
            return;
        this.rowIndex = index;
        this.rowList?.mark(index);
        // With this cause's outline, where it has one, in place of the likeliest's.
        const previews = row.previews?.map((preview) => (
            {...preview, ...preview.outlines?.find((one) => one.object === group.cause?.object)}));
        this.viewer = previews && new Viewer(previews);
        const isLikeliest = !row.groups || allGroups[row.groups[0]].cause === group.cause;
        const facts = makeFacts([
            ["This case", isLikeliest && row.message !== group.message && row.message],
            ["Note", row.remarks?.join("; ")],
            ["Pictures", row.previews_in &&
                `Left out, as this cause has so many cases. They are in ${row.previews_in}`],
            ["Drawables", drawablesInWords(group.cause)],
            ["Other causes", this.makeOtherCauses(row, group)],
        ]);
        fill(this.caseView,
             make("header", "", make("code", "", caseId(row)), make("span", "faint", framesInWords(row))),
             this.viewer?.element, facts.childElementCount > 0 && facts);
    }
}
