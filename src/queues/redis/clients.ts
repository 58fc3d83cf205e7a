// The build replaces this module with a bundle of just these names, so that users need not install the packages.
export { Queue, QueueEvents, Worker } from "bullmq";
export { Redis } from "ioredis";
