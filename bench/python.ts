// Measures the Python package. Usage: npm run bench:python [-- --original PYTHON | --options]
import { findPython, NO_PYTHON, prepareVenv, run } from "../scripts/python-venv.js";

const python = findPython();
if (python === undefined) throw new Error(NO_PYTHON);
run(prepareVenv(python, ".venv-test", "dev"), ["python/bench/speed.py", ...process.argv.slice(2)]);
