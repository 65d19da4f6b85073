"""Which members need special treatment, and why.

A pattern is a regular expression for the start of a title such as `ArrayList.add(int,Object)`. It
holds for a member if it matches the title on the member's own class or on the class that declares it.
"""

import re
from functools import cache


class Members:
    """The members that match any of some patterns. A dot in a pattern is only a dot, and `*` is any name."""

    def __init__(self, *patterns):
        self.patterns = patterns
        self.expressions = [
            re.compile(each.replace(".", r"\.").replace("*", r"[\w$,\[\]]*")) for each in patterns
        ]
        self.find = cache(self.find_pattern)

    def find_pattern(self, member):
        titles = (str(member), member.title_on(member.declarer))
        pairs = zip(self.patterns, self.expressions, strict=True)
        return next((pattern for pattern, expression in pairs if any(map(expression.match, titles))), None)


# A program in programs/ must use each of these. test_programs.py compares those programs on both VMs.
WRITTEN = (
    # These start threads, or need a second one.
    r"Object.(wait|notify)",
    r"(Thread|Thread\$Builder*).(start|join|sleep|yield|onSpinWait|currentThread|interrupted)",
    r"(Executors.new|ExecutorService.|CompletableFuture.*Async\((Supplier|Runnable)\))",
    # These may never return, and an interrupt does not always end them.
    r"(LockSupport.park|Condition.await(\(\)|Unint)|Semaphore.acquireUnint|CompletableFuture.join)",
    r"*Lock.(lock\(\)|lockInterruptibly)",
    # These tell the time, or are random with no seed.
    r"(System.(nanoTime|currentTimeMillis)|Instant.now)",
    r"(Random.new\(\)|Math.random|Collections.shuffle\(List\)|ThreadLocalRandom.)",
    # These end, change or describe the whole VM.
    r"(System|Runtime).(exit|halt|gc|load)",
    r"(Runtime.(*ShutdownHook|*Memory|availableProcessors|version)|Runtime\$Version.|ProcessHandle.)",
    r"System.(out|err|setOut|setErr|getProperties|identityHashCode)",
    r"Thread.(getId|threadId|activeCount|enumerate|getAllStackTraces|[gs]etDefaultUncaught)",
    # These show library frames, or write to System.err.
    r"(Throwable.(getStackTrace|printStackTrace\(\))|Thread.dumpStack|ThreadGroup.uncaughtException)",
    # These need a collection, or a class file.
    r"(Cleaner|MethodHandles\$Lookup.defineHiddenClass)",
)
# No comparison with JAVA_HOME's JDK is possible.
UNCOMPARED = {
    r"IO.": "JDK 21 lacks the class; test_library.py runs it on the mock",
    r"VirtualMachine.": "attaching needs options and an agent; test_self_attach.py compares it on both VMs",
    r"Charset.new": "a subclass needs the encoders, which the library lacks",
    r"ForkJoinWorkerThread.": "only the VM makes one, as a carrier, and it has only Thread's members",
    r"(CodeSource|PermissionCollection).": "only there for a descriptor, and no program can make one",
    r"(Annotation|Retention|Deprecated|Override|SuppressWarnings|SafeVarargs|FunctionalInterface).": (
        "only there for javac: the mock makes no instances of annotations"
    ),
}
# A JDK lacks these, so no compiled program names them.
INTERNAL = {
    r"(Thread.parkBlocker|ThreadGroup.CARRIERS)": "public only for another package of the library",
    r"(SynchronizedMap|ReadOnly*).(content|list)\b": "protected in a base class of the library's own",
}
EXEMPT = Members(*UNCOMPARED, *INTERNAL)
# No program can make an instance of these, so their supertypes do not show.
ONLY_NAMED = ("java.security.CodeSource", "java.security.PermissionCollection")
NOT_GENERATED = Members(*WRITTEN, *UNCOMPARED, *INTERNAL)

# Trials call these, but no call can return.
NEVER_RETURN = Members(
    # Each constructor of these sets the cause.
    r"(UncheckedIO|ClassNotFound|Match|InvocationTarget|Completion|Execution)Exception.initCause",
    r"ExceptionInInitializerError.initCause",
    # No second thread is there to meet.
    r"SynchronousQueue.(add\(|remove\(\)|element)",
    # An interface needs these, and the library lacks them.
    r"(CopyOnWriteArrayList.subList|ReentrantReadWriteLock\$WriteLock.newCondition)",
)
# These would wait for another thread, so a trial interrupts itself first, and a program must use them too.
BLOCKS = Members(
    r"*Queue.(put|take)",
    r"TimeUnit.sleep",
    r"*.(await|acquire)\((int)?\)",
    r"(Future|FutureTask|CompletableFuture|RunnableFuture).get\(\)",
)
TIMED = Members(r"*.*\(*long,TimeUnit\)(?<!convert\(long,TimeUnit\))", r"Condition.awaitNanos")

# Java leaves open the order in which these iterate.
HASHED = r"(HashMap|HashSet|Hashtable|Properties|ConcurrentHashMap|PriorityQueue)"
UNORDERED = Members(
    HASHED + r".(new|clone)",
    r"(Set|Map).(of|copyOf)",
    r"Properties.(stringP|p)ropertyNames",
    r"Stream.collect",
)
SHOWS_ORDER = Members(r"*.(iterator|stream|toArray|toString|forEach|replaceAll|removeIf|list|propertyNames)")
ANY_ORDER = Members(r"Class.get(Declared)?(Fields|Methods|Constructors|Classes)", r"Class.getNestMembers")
WRAPS = Members(r"Collections.(unmodifiable|synchronized|enumeration)", r"Samples.same")
IGNORES_ORDER = Members(r"*.equals", r"Collections.(unmodifiable|synchronized|frequency)")
# Java leaves open what an iterator of these sees of later changes.
WEAKLY_CONSISTENT = Members(r"(Concurrent*|*BlockingQueue|Properties|ArrayDeque|Hashtable).")
# Java leaves open how much of their work these have done when they throw.
NOT_ATOMIC = Members(
    r"*.(sort|removeIf|removeAll|retainAll|toArray|format|printf|forEachRemaining|transferTo|drainTo|list)\(",
    r"(Int)?Stream.",
)

# Java leaves open the state in which these leave their first operand.
USES_UP = Members(r"BufferedReader.new", r"*.forEachRemaining")

# These return objects of the VM's own, which differ from VM to VM, and which a trial must not change.
SHARED = (
    r"*.(getThreadGroup|getParent\(\)(?<!File.getParent\(\))|getUncaughtExceptionHandler|get*ClassLoader|getModule)",
    r"(Object.getClass|Class.(getSuperclass|forName)|ClassLoader.loadClass|MethodHandles\$Lookup.lookupClass)",
    r"(Field.getType|Method.getReturnType|*.getDeclaringClass|Class.getProtectionDomain|*.TYPE)",
)
# A text may hold an identity hash.
NOT_KEPT = Members(*SHARED, r"*.toString\(\)")
# These return null or throw too often to be a source of objects.
NOT_A_MAKER = Members(
    *SHARED,
    r"*.(toString\(\)|getCause|getException|getTargetException|comparator|getResourceAsStream|getSystemResource|getEnclosing)",
    r"Class.get(Declared)?(Field|Method|Constructor)",
    r"(*.valueOf\(*String\)|Callbacks.*Returning|Samples.(any|wanted)|File.getParentFile|Stream.toList)",
)
# A call may get the same one of these twice, or as its own receiver.
REUSABLE = re.compile(r"Ljava/(lang/(Throwable|ThreadGroup|Class)|time/\w+);")

# Numbers of any size make sense to these. The others get indexes.
ARITHMETIC = Members(
    r"(Math|Integer|Long|Short|Byte|Float|Double|Duration|Instant|Modifier|Random|Atomic*|LongAdder).",
    r"(TimeUnit.(to|convert)|Character.(forDigit|digit)|Objects.check|Arrays.fill\(*\[\],[a-z]+\))",
    r"(*.(print|println|valueOf|append)\((int|long)\)|*.write\(int\))",
)


def view_share(wanted):
    """How often an object of that type comes from a method of another object."""
    shares = {"Iterator": 0.9, "/stream/": 0.6, "/util/": 0.35, "": 0.1}
    return next(share for part, share in shares.items() if part in wanted)


# The more kinds of argument or receiver a member has, the more trials it gets.
TRIAL_COUNTS = (
    (Members(r"String.format\(String"), 1500),
    (Members(r"(String.split|Character.(is|to|getN|digit)|*.(parse|decode))"), 80),
    (
        Members(
            r"(Collection|List|Set|Map|Iterator|ListIterator|Stream|IntStream|Class|Field|Method).(?!of)"
        ),
        24,
    ),
    (Members(r"(String|StringBuilder|Math|Random|Duration|Arrays)."), 20),
)


def trial_count(member):
    if member.is_field:
        return 1
    if member.declarer != member.owner:
        return 1 if member.declarer.endswith(("Throwable", "Object")) else 8
    return next((count for members, count in TRIAL_COUNTS if members.find(member)), 8)
