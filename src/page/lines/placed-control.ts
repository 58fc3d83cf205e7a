import type { ControlRecord } from "../../model/line.js";
import type { Box } from "../walk/box.js";

/** A control's record with its box, for the passes that add what stands around it. */
export interface PlacedControl {
  box: Box;
  record: ControlRecord;
}
