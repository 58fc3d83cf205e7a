import { expect, test } from "vitest";
import { OwnWrites } from "../../src/compare/own-writes.ts";

const APP = "http://app.test";
const taskOn = (path, title, steps = []) => ({
  task: { steps },
  route: { url: APP + path, steps: [] },
  place: { page: { url: APP + path, title } },
});
const actionOf = (task, samples = [], url) => ({ task, samples, looks: [{ effect: { url } }] });

const adding = actionOf(taskOn("/beds", "Beds", [{ value: "sample1000001" }]), ["sample1000001"]);
const renaming = actionOf(taskOn("/beds/1", "Kale", [{ value: "sample1000002", edits: true }]), ["sample1000002"]);
const opening = actionOf(taskOn("/beds", "Beds", [{ control: { label: "sample1000001" } }]), [], "/beds/7/edit");

test.for([
  ["the page of a record that the run has added", taskOn("/beds/7", "sample1000001"), [adding], true],
  ["a page that only the link to it has named", taskOn("/beds/7/edit", "Edit"), [adding], true],
  ["the page of a record that the run has renamed", taskOn("/beds/1", "sample1000002"), [], false],
  ["the button of a renamed record", taskOn("/", "", [{ control: { label: "sample1000002" } }]), [renaming], false],
  ["the link to it", taskOn("/", "", [{ control: { label: "sample1000002", href: `${APP}/beds/1` } }]), [], false],
  ["a page with a sample for the site's name", taskOn("/help", "Help – sample1000001"), [], false],
])("the writes that a task needs, and whether a reset takes its record away: %s", ([, task, needed, isOrphan]) => {
  const writes = new OwnWrites([adding, renaming, opening]);
  expect([writes.behind({ task }, []), writes.isOrphan(task)]).toEqual([needed, false]);
  writes.noteReset();
  expect(writes.isOrphan(task)).toBe(isOrphan);
});
