package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/flexgo/flexgo/internal/check"
)

// The test binary stands in for flexgo on the PATH, so every test runs real processes.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"flexgo": main, "faulty": serveFaults, "machine": serveMachine})
}

func TestCommands(t *testing.T) { runScripts(t, "testdata/commands") }

// installDraw puts flexgo-draw beside the test's flexgo. Linked in, it would slow every process down.
var installDraw = sync.OnceFunc(func() {
	check.Must(exec.Command("go", "build", "-o", filepath.Dir(check.Must(exec.LookPath("flexgo"))), "../flexgo-draw").Output())
})

func runScripts(t *testing.T, dir string) {
	installDraw()
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("TESTDATA", check.Must(filepath.Abs("testdata")))
			env.Setenv("CLONE", check.Must(filepath.Abs("../..")))
			env.Setenv("FAULTY", check.Must(exec.LookPath("faulty")))
			// Plugins are built with the caches that built these tests, and with no network.
			for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOFLAGS"} {
				env.Setenv(name, goEnv()[name])
			}
			env.Setenv("SLURM_CONF", os.Getenv("SLURM_CONF"))
			env.Setenv("GOPROXY", "off")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"fails": fails, "listen": listen},
	})
}

var goEnv = sync.OnceValue(func() (env map[string]string) {
	check.Must(0, json.Unmarshal(check.Must(exec.Command("go", "env", "-json").Output()), &env))
	return env
})

// fails is "fails STATUS PATTERN COMMAND...": the command ends with that status,
// prints nothing, and explains itself without a stack trace.
func fails(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[2], args[3:]...)
	if err == nil || err.Error() != "exit status "+args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
	stderr := ts.ReadFile("stderr")
	if !regexp.MustCompile("(?s)"+args[1]).MatchString(stderr) || strings.Contains(stderr, "\ngoroutine ") || ts.ReadFile("stdout") != "" {
		ts.Fatalf("want only an error that matches %q", args[1])
	}
}

// command returns a run of a program in a folder, away from the user's own settings.
func command(dir, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "XDG_CONFIG_HOME="+dir)
	return cmd
}

func succeed(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	check.That(t, err == nil, "%s: %v\n%s%s", cmd, err, stdout, &stderr)
	return string(stdout)
}

// The script API is tested in Starlark. A file passes if it prints "ok".
func TestScripts(t *testing.T) {
	for _, path := range check.Must(filepath.Glob("testdata/scripts/*_test.star")) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			check.Equal(t, succeed(t, command(t.TempDir(), "flexgo", "run", check.Must(filepath.Abs(path)))), "ok\n")
		})
	}
}
