export type Undo = () => void;

/** Stands in for one call. `call` runs the original, with other arguments if given. */
type Interceptor<Self> = (call: (args?: unknown[]) => unknown, args: unknown[], self: Self) => unknown;

const { apply, getOwnPropertyDescriptor, defineProperty } = Reflect;

/** Wraps a method, a getter or a setter in a proxy, which keeps its name, its length and its native look. */
export function patch<Self extends object>(
  owner: Self,
  name: string,
  intercept: Interceptor<Self>,
  part: "value" | "get" | "set" = "value",
): Undo {
  const descriptor = getOwnPropertyDescriptor(owner, name);
  const original: unknown = descriptor?.[part];
  if (!descriptor || typeof original !== "function") return () => {};
  let active = true;
  const proxy = new Proxy(original, {
    apply(_, self, args) {
      const call = (given: unknown[] = args): unknown => apply(original, self, given);
      return active ? intercept(call, args, self) : call();
    },
  });
  defineProperty(owner, name, { ...descriptor, [part]: proxy });
  return () => {
    // The page may have kept the proxy, or wrapped it in turn; then it stays, and only passes calls on.
    active = false;
    if (getOwnPropertyDescriptor(owner, name)?.[part] === proxy) defineProperty(owner, name, descriptor);
  };
}
