import type { Table } from "./table.js";
import { en } from "./tables/en.js";

export const TABLES: Table[] = [en];
