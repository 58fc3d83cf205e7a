// Installs all that `npm run test:all` needs beyond the project's own packages. It needs no build.
import { installPackages, LEAN, NEEDS, provide } from "./install.mjs";

provide({ ...NEEDS.browser, ...NEEDS.shell, ...NEEDS.display });
provide({ ...NEEDS.webforms, ...NEEDS.redis }, LEAN);
installPackages("tests/frameworks", ["--ignore-scripts"]);
