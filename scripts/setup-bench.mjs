// Makes a clone ready for the benchmark, whose peers are a package of their own.
import { installPackages } from "./install.mjs";
import "./setup.mjs";

installPackages("bench", ["--ignore-scripts"]);
