import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.regex.*;
import javax.lang.model.element.*;
import javax.tools.*;

/**
 * Compares the plugin's calls with javac's, and prints each difference. In the repository's root:
 *
 * <pre>ctxgraph export --format jsonl | java Compare.java [JAVAC OPTION]...</pre>
 *
 * A call is a file, a line and a target in the repository. Guesses are left out.
 */
public class Compare extends TreePathScanner<Void, Void> {
    private static final Pattern FILE = Pattern.compile("\"id\":\"file:([^\"]+\\.java)\"");
    private static final Pattern EDGE = Pattern.compile(
            "\"source\":\"\\w+:([^\":]+)[^\"]*\",\"target\":\"\\w+:([^\"~]+)[^\"]*\","
                    + "\"kind\":\"calls\",\"confidence\":\"resolved\",\"lines\":\\[([^]]+)]");

    private final Set<String> calls = new TreeSet<>();
    private final Trees trees;

    private Compare(Trees trees) {
        this.trees = trees;
    }

    public static void main(String[] options) throws IOException {
        Set<String> files = new TreeSet<>();
        Set<String> ours = new TreeSet<>();
        for (String row : new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
            FILE.matcher(row).results().forEach(file -> files.add(file.group(1)));
            Matcher edge = EDGE.matcher(row);
            if (edge.find() && files.contains(edge.group(1))) {
                for (String line : edge.group(3).split(",")) {
                    ours.add(edge.group(1) + ":" + line + " " + edge.group(2));
                }
            }
        }
        Set<String> theirs = compile(files, List.of(options));
        ours.stream().filter(it -> !theirs.contains(it)).forEach(it -> System.out.println("wrong " + it));
        theirs.stream().filter(it -> !ours.contains(it)).forEach(it -> System.out.println("missed " + it));
        long both = ours.stream().filter(theirs::contains).count();
        System.out.printf("%d files, %d calls by javac: precision %.4f, recall %.4f%n",
                files.size(), theirs.size(), (double) both / ours.size(), (double) both / theirs.size());
    }

    private static Set<String> compile(Set<String> files, List<String> options) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        var manager = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        var sources = manager.getJavaFileObjectsFromStrings(files);
        var task = (JavacTask) javac.getTask(null, manager, null, options, null, sources);
        var units = task.parse();
        task.analyze();
        var scanner = new Compare(Trees.instance(task));
        units.forEach(unit -> scanner.scan(unit, null));
        return scanner.calls;
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Void none) {
        Tree callee = call.getMethodSelect();
        Element target = element(callee);
        // The graph has `super(…)` as a construction of the base class.
        record(callee, target != null && callee.toString().equals("super") ? target.getEnclosingElement() : target);
        return super.visitMethodInvocation(call, none);
    }

    @Override
    public Void visitNewClass(NewClassTree made, Void none) {
        Tree type = made.getIdentifier();
        Tree named = type instanceof ParameterizedTypeTree generic ? generic.getType() : type;
        record(named, element(named));
        return super.visitNewClass(made, none);
    }

    private Element element(Tree child) {
        return trees.getElement(new TreePath(getCurrentPath(), child));
    }

    /** What javac adds by itself has no end, and what lies outside the repository has no path. */
    private void record(Tree name, Element target) {
        CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
        long end = trees.getSourcePositions().getEndPosition(unit, name);
        TreePath declaration = target == null ? null : trees.getPath(target);
        if (end != Diagnostic.NOPOS && declaration != null) {
            long line = unit.getLineMap().getLineNumber(end - 1);
            calls.add(unit.getSourceFile().getName() + ":" + line + " " + id(declaration));
        }
    }

    private static String id(TreePath declaration) {
        Deque<String> names = new ArrayDeque<>();
        for (TreePath at = declaration; at.getParentPath() != null; at = at.getParentPath()) {
            ClassTree owner = at.getParentPath().getLeaf() instanceof ClassTree type ? type : null;
            if (at.getLeaf() instanceof ClassTree type) {
                names.push(type.getSimpleName().toString());
            } else if (owner != null && at.getLeaf() instanceof MethodTree method) {
                names.push(method.getName().toString().replace("<init>", owner.getSimpleName()));
            } else if (owner != null && at.getLeaf() instanceof VariableTree field) {
                names.push(field.getName().toString());
            }
        }
        names.removeIf(String::isEmpty);
        return declaration.getCompilationUnit().getSourceFile().getName() + "::" + String.join(".", names);
    }
}
