package io.sgs.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.sgs.app.AppListener;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Compiles Tavern.kt, and runs each of its public functions as a test. */
@Tag("slow")
class KotlinTest {
  @TestFactory
  Stream<DynamicTest> aGameInKotlin(@TempDir Path folder) throws Exception {
    compile(folder);
    var loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
    return Stream.of(loader.loadClass("tavern.TavernKt").getDeclaredMethods())
        .filter(method -> Modifier.isPublic(method.getModifiers()) && !method.isSynthetic())
        .map(method -> dynamicTest(method.getName(), () -> run(method, loader)));
  }

  private static void run(Method check, ClassLoader loader) throws Exception {
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(loader);
    try (TestServer server =
        TestServer.of(loader.loadClass("tavern.Tavern").asSubclass(AppListener.class))) {
      check.invoke(null, server);
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  private static void compile(Path folder) throws Exception {
    String classPath = System.getProperty("java.class.path");
    Path output = folder.resolve("output");
    Process compiler =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                classPath,
                "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
                "-no-stdlib",
                "-no-reflect",
                "-jvm-target=17",
                "-cp",
                classPath,
                "-d",
                folder.toString(),
                "src/test/kotlin/Tavern.kt")
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      int status = compiler.waitFor();
      assertThat(status).as(Files.readString(output)).isZero();
    } finally {
      compiler.destroyForcibly();
    }
  }
}
