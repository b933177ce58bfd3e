// Imported before any schema is made. zod would try `eval`, which the page forbids, and Firefox logs each try as an error.
import { z } from "zod";

z.config({ jitless: true });
