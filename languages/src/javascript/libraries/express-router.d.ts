import { Router } from "express";

declare function router(options?: unknown): Router;
export = router;
