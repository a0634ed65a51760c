import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.tools.*;

/**
 * Writes what javac knows of a corpus, as the rows of a truth file. In the corpus's folder:
 *
 * <pre>java JavaTruth.java NAME [-cp JARS] | gzip -n > NAME.jsonl.gz</pre>
 *
 * A construction goes to its constructor, or to the class if that declares none. Where a missing
 * dependency leaves javac in doubt about a call, its targets are null.
 */
public class JavaTruth extends TreePathScanner<Void, Void> {
    private final Trees trees;
    private final Map<Element, String> places = new HashMap<>();
    private final Map<Element, String> files = new HashMap<>();
    private CompilationUnitTree unit;
    private String text;
    private boolean isDeclaring = true;

    private JavaTruth(Trees trees) {
        this.trees = trees;
    }

    public static void main(String[] args) throws IOException {
        List<String> paths;
        try (Stream<Path> all = Files.walk(Path.of(""))) {
            paths = all.map(Path::toString)
                    .filter(path -> path.endsWith(".java") && !path.endsWith("module-info.java"))
                    .sorted()
                    .toList();
        }
        List<String> options = new ArrayList<>(List.of(args).subList(1, args.length));
        options.addAll(List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-Xmaxerrs", "1000000"));
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        var manager = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        var sources = manager.getJavaFileObjectsFromStrings(paths);
        var task = (JavacTask) javac.getTask(null, manager, diagnostic -> {}, options, null, sources);
        var units = task.parse();
        task.analyze();

        String listed = paths.stream().map(JavaTruth::quoted).collect(Collectors.joining(","));
        row("meta", "\"corpus\":%s,\"oracle\":\"javac %s\",\"distinct\":true,\"files\":[%s]",
                quoted(args[0]), Runtime.version().feature(), listed);
        var scanner = new JavaTruth(Trees.instance(task));
        for (boolean isDeclaring : List.of(true, false)) {
            scanner.isDeclaring = isDeclaring;
            for (CompilationUnitTree unit : units) {
                scanner.unit = unit;
                scanner.text = unit.getSourceFile().getCharContent(true).toString();
                scanner.scan(unit, null);
            }
        }
    }

    @Override
    public Void visitClass(ClassTree type, Void none) {
        TypeElement element = (TypeElement) element(getCurrentPath());
        String name = type.getSimpleName().toString();
        if (element != null && !name.isEmpty()) {
            boolean isInterface = element.getKind().isInterface();
            if (isDeclaring) {
                long from = Math.max(start(type), end(type.getModifiers()));
                define(element, name, from, isInterface ? "interface" : "class");
            } else {
                subtype("extends", element, element.getSuperclass());
                element.getInterfaces().forEach(it -> subtype(isInterface ? "extends" : "implements", element, it));
            }
        }
        return super.visitClass(type, none);
    }

    @Override
    public Void visitMethod(MethodTree method, Void none) {
        Element element = element(getCurrentPath());
        // What javac adds by itself has no end.
        if (end(method) == Diagnostic.NOPOS || element == null) {
            return null;
        }
        if (isDeclaring) {
            boolean constructs = element.getKind() == ElementKind.CONSTRUCTOR;
            Name name = (constructs ? element.getEnclosingElement() : element).getSimpleName();
            long from = Math.max(start(method), end(constructs ? method.getModifiers() : method.getReturnType()));
            define(element, name.toString(), from, "method");
        }
        return super.visitMethod(method, none);
    }

    @Override
    public Void visitVariable(VariableTree variable, Void none) {
        Element element = element(getCurrentPath());
        if (isDeclaring && element != null && element.getKind().isField()) {
            define(element, variable.getName().toString(), Math.max(start(variable), end(variable.getModifiers())), "field");
        }
        return super.visitVariable(variable, none);
    }

    @Override
    public Void visitImport(ImportTree imported, Void none) {
        Tree name = imported.getQualifiedIdentifier();
        Tree type = imported.isStatic() ? ((MemberSelectTree) name).getExpression() : name;
        String file = isDeclaring ? null : files.get(element(TreePath.getPath(getCurrentPath(), type)));
        if (file != null && !file.equals(path())) {
            row("import", "\"path\":%s,\"line\":%d,\"targets\":[%s]", path(), line(start(imported)), file);
        }
        return null;
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Void none) {
        Tree callee = call.getMethodSelect();
        Element target = element(new TreePath(getCurrentPath(), callee));
        if (end(callee) != Diagnostic.NOPOS) {
            boolean isMember = callee instanceof MemberSelectTree;
            String name = isMember ? ((MemberSelectTree) callee).getIdentifier().toString() : callee.toString();
            call(name, end(callee) - 1, isMember ? "member" : "plain", target, call.getArguments());
        } else if (target != null && getCurrentPath().getParentPath().getParentPath().getLeaf() instanceof BlockTree body
                && target.getEnclosingElement().getKind() == ElementKind.CLASS) {
            // The `super()` that a constructor leaves out.
            call("super", start(body), "new", target, List.of());
        }
        return super.visitMethodInvocation(call, none);
    }

    @Override
    public Void visitNewClass(NewClassTree made, Void none) {
        Tree type = made.getIdentifier();
        Tree named = type instanceof ParameterizedTypeTree generic ? generic.getType() : type;
        Element target = element(getCurrentPath());
        if (made.getClassBody() != null) {
            target = constructorOfBase(made, element(TreePath.getPath(getCurrentPath(), named)));
        }
        boolean isConstant = end(named) == Diagnostic.NOPOS;
        if (!isConstant) {
            call("new", end(named) - 1, "new", target, made.getArguments());
        } else if (!made.getArguments().isEmpty()) {
            call("new", text.lastIndexOf('(', (int) start(made.getArguments().get(0)) - 1), "new", target, made.getArguments());
        }
        return super.visitNewClass(made, none);
    }

    /** An anonymous class has a constructor of its own, which only calls that of its base. */
    private Element constructorOfBase(NewClassTree made, Element base) {
        if (base != null && base.getKind().isInterface()) {
            return base;
        }
        for (Tree member : made.getClassBody().getMembers()) {
            if (member instanceof MethodTree method && method.getName().contentEquals("<init>")) {
                var first = (ExpressionStatementTree) method.getBody().getStatements().get(0);
                Tree callee = ((MethodInvocationTree) first.getExpression()).getMethodSelect();
                return element(TreePath.getPath(getCurrentPath(), callee));
            }
        }
        return null;
    }

    private void call(String written, long at, String form, Element target, List<? extends Tree> arguments) {
        if (isDeclaring) {
            return;
        }
        boolean constructs = target != null && target.getKind() == ElementKind.CONSTRUCTOR;
        Element owner = constructs ? target.getEnclosingElement() : target;
        String name = owner == null ? written : owner.getSimpleName().toString();
        String place = places.getOrDefault(target, places.get(owner));
        if (place == null && target != null && target.getEnclosingElement().getKind() == ElementKind.RECORD) {
            var members = target.getEnclosingElement().getEnclosedElements().stream();
            place = members.filter(it -> it.getKind().isField() && it.getSimpleName().contentEquals(name))
                    .map(places::get).findFirst().orElse(null);
        }
        boolean isKnown = target != null && target.asType().getKind() != TypeKind.ERROR
                && arguments.stream().noneMatch(this::isInDoubt);
        String targets = !isKnown ? "null" : place == null ? "[]" : "[" + place + "]";
        row("call", "\"path\":%s,\"line\":%d,\"name\":%s,\"form\":\"%s\",\"targets\":%s",
                path(), line(at), quoted(name), constructs ? "new" : form, targets);
    }

    private boolean isInDoubt(Tree argument) {
        TypeMirror type = trees.getTypeMirror(new TreePath(getCurrentPath(), argument));
        return type == null || type.getKind() == TypeKind.ERROR;
    }

    /** A tree does not say where its name stands, so that is the first such word from a position. */
    private void define(Element element, String name, long from, String kind) {
        Matcher word = Pattern.compile("(?<![\\w$])" + Pattern.quote(name) + "(?![\\w$])").matcher(text);
        if (word.find((int) from)) {
            places.put(element, "[%s,%d,%s]".formatted(path(), line(word.start()), quoted(name)));
            files.put(element, path());
            row("def", "\"at\":%s,\"kind\":\"%s\"", places.get(element), kind);
        }
    }

    private void subtype(String kind, Element type, TypeMirror base) {
        if (base instanceof DeclaredType declared && places.containsKey(declared.asElement())) {
            row(kind, "\"from\":%s,\"to\":%s", places.get(type), places.get(declared.asElement()));
        }
    }

    private Element element(TreePath path) {
        return path == null ? null : trees.getElement(path);
    }

    private long start(Tree tree) {
        return trees.getSourcePositions().getStartPosition(unit, tree);
    }

    private long end(Tree tree) {
        return trees.getSourcePositions().getEndPosition(unit, tree);
    }

    private long line(long position) {
        return unit.getLineMap().getLineNumber(position);
    }

    private String path() {
        return quoted(unit.getSourceFile().getName());
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private static void row(String kind, String format, Object... values) {
        System.out.println("{\"t\":\"" + kind + "\"," + format.formatted(values) + "}");
    }
}
