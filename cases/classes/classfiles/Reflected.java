// Needs Java 17.
package classfiles;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericDeclaration;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;

/** What reflection says of some classes, as texts in which no class loader shows. */
public final class Reflected {
    /** A side of reflection. */
    public enum Topic {
        MEMBERS("members"),
        NESTING("nesting"),
        /** Annotations, generic types, parameters, thrown types and record components. */
        DETAILS("details");

        public final String id;

        Topic(String id) {
            this.id = id;
        }

        /** The mock's class library has no details. */
        public boolean isAvailable() {
            try {
                return this != DETAILS || Class.forName("java.lang.reflect.RecordComponent") != null;
            } catch (ClassNotFoundException absent) {
                return false;
            }
        }
    }

    private static final int MAX_NAMED_CLASSES = 3;

    /** By the name of the class, then by the getter and its receiver. */
    private final Map<String, Map<List<String>, String>> answers = new TreeMap<>();
    private Map<List<String>, String> ofClass;
    private String subject;

    public Reflected(Topic topic, List<Class<?>> classes) {
        for (Class<?> type : classes) {
            answers.put(type.getName(), ofClass = new HashMap<>());
            subject = "";
            try {
                switch (topic) {
                    case MEMBERS -> askForMembers(type);
                    case NESTING -> askForNesting(type);
                    case DETAILS -> askForDetails(type);
                }
            } catch (RuntimeException | Error e) {
                // Wrong metadata can make a getter throw nearly anything.
                subject = "";
                note(e.getClass().getSimpleName(), "thrown");
            }
        }
    }

    /** "same", or the getters that answer otherwise, and for which classes. */
    public String comparedWith(Reflected expected) {
        Map<String, TreeSet<String>> classesByGetter = new TreeMap<>();
        answers.forEach((type, actual) -> {
            Map<List<String>, String> wanted = expected.answers.get(type);
            List<List<String>> questions = new ArrayList<>(actual.keySet());
            questions.addAll(wanted.keySet());
            for (List<String> question : questions) {
                if (!Objects.equals(actual.get(question), wanted.get(question))) {
                    classesByGetter.computeIfAbsent(question.get(0), getter -> new TreeSet<>()).add(type);
                }
            }
        });
        StringJoiner differences = new StringJoiner("; ");
        classesByGetter.forEach((getter, types) -> differences.add(getter + " differs for "
                + (types.size() > MAX_NAMED_CLASSES ? "several classes" : String.join(", ", types))));
        return classesByGetter.isEmpty() ? "same" : differences.toString();
    }

    private void askForMembers(Class<?> type) {
        note("getModifiers", type.getModifiers());
        note("getSuperclass", type.getSuperclass());
        note("getInterfaces", type.getInterfaces());
        note("getDeclaringClass", type.getDeclaringClass());
        noteUnordered("getDeclaredFields", type.getDeclaredFields());
        noteUnordered("getDeclaredMethods", type.getDeclaredMethods());
        noteUnordered("getDeclaredConstructors", type.getDeclaredConstructors());
    }

    private void askForNesting(Class<?> type) {
        note("getSimpleName", type.getSimpleName());
        note("getEnclosingClass", type.getEnclosingClass());
        note("getEnclosingMethod", type.getEnclosingMethod());
        note("getEnclosingConstructor", type.getEnclosingConstructor());
        note("getNestHost", type.getNestHost());
        noteUnordered("getNestMembers", type.getNestMembers());
        noteUnordered("getDeclaredClasses", type.getDeclaredClasses());
        noteUnordered("getPermittedSubclasses", type.getPermittedSubclasses());
    }

    private void askForDetails(Class<?> type) {
        askForAnnotations(type);
        note("getAnnotatedSuperclass", type.getAnnotatedSuperclass());
        note("getAnnotatedInterfaces", type.getAnnotatedInterfaces());
        for (RecordComponent component : type.isRecord() ? type.getRecordComponents() : new RecordComponent[0]) {
            subject = component.toString();
            askForAnnotations(component);
            note("getAnnotatedType", component.getAnnotatedType());
            note("getAccessor", component.getAccessor());
        }
        for (Field field : type.getDeclaredFields()) {
            subject = field.toString();
            askForAnnotations(field);
            note("getAnnotatedType", field.getAnnotatedType());
        }
        for (Executable constructor : type.getDeclaredConstructors()) {
            askForDetails(constructor);
        }
        for (Method method : type.getDeclaredMethods()) {
            askForDetails(method);
            note("getDefaultValue", method.getDefaultValue());
        }
    }

    private void askForDetails(Executable method) {
        subject = method.getName() + Arrays.toString(method.getParameterTypes()) + method.getModifiers();
        askForAnnotations(method);
        note("getAnnotatedReturnType", method.getAnnotatedReturnType());
        note("getAnnotatedParameterTypes", method.getAnnotatedParameterTypes());
        note("getParameterAnnotations", method.getParameterAnnotations());
        noteUnordered("getAnnotatedExceptionTypes", method.getAnnotatedExceptionTypes());
        for (Parameter parameter : method.getParameters()) {
            note("getParameters", parameter.getName());
            note("getParameters", parameter.getModifiers());
        }
    }

    private void askForAnnotations(AnnotatedElement element) {
        noteUnordered("getDeclaredAnnotations", element.getDeclaredAnnotations());
        if (element instanceof GenericDeclaration generic) {
            for (TypeVariable<?> variable : generic.getTypeParameters()) {
                note("getTypeParameters", new Object[] {variable, variable.getAnnotations(), variable.getAnnotatedBounds()});
            }
        }
    }

    private void noteUnordered(String getter, Object[] values) {
        List<String> texts = new ArrayList<>();
        for (Object value : values == null ? new Object[] {"none"} : values) {
            texts.add(value.toString());
        }
        Collections.sort(texts);
        note(getter, texts);
    }

    private void note(String getter, Object value) {
        ofClass.merge(List.of(getter, subject), Arrays.deepToString(new Object[] {value}), String::concat);
    }
}
