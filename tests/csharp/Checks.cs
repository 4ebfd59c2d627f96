// Just enough of a test framework for C#. A program of checks fails if any does, and prints which.
using System;
using System.Reflection;

static class Checks
{
    /// <summary>Runs each public method of the class on an instance of its own.</summary>
    public static int RunAll<T>(Func<T> make) where T : IDisposable
    {
        int failures = 0;
        MethodInfo[] checks = typeof(T).GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly);
        foreach (MethodInfo check in checks)
        {
            try
            {
                using (T instance = make())
                    check.Invoke(instance, null);
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"{check.Name}: {failure.InnerException}");
                ++failures;
            }
        }
        Console.WriteLine($"{failures} of {checks.Length} checks failed");
        return failures == 0 && checks.Length > 0 ? 0 : 1;
    }

    public static void Verify(bool condition, string what = "it does not hold")
    {
        if (!condition)
            throw new Exception(what);
    }

    public static void Equal<T>(T actual, T expected) => Verify(Equals(actual, expected), $"{actual} is not {expected}");

    public static void Near(double actual, double expected, double slack = 0.001) =>
        Verify(Math.Abs(actual - expected) <= slack, $"{actual} is not near {expected}");

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    /// <summary>The bytes that this thread allocates in twenty frames, after two that size the arrays.</summary>
    public static long GarbageOf(Action frame)
    {
        frame();
        frame();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 20; ++i)
            frame();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}
