/* The Python face of the kernel. _kernel.pyi documents it, and exact.py is its only user. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdlib.h>
#include <string.h>

#include "ranking.h"
#include "strategy.h"

static const char CAPSULE[] = "hotletters.solver._kernel.Problem";

static PyObject *refuse(const char *reason) {
    PyErr_SetString(PyExc_ValueError, reason);
    return NULL;
}

static PyObject *vector_paths(PyObject *module, PyObject *unused) {
    PyObject *names = PyList_New(0);
    for (int i = 0; names && usable_vectors(i); i++) {
        PyObject *name = PyUnicode_FromString(usable_vectors(i)->name);
        if (!name || PyList_Append(names, name) < 0)
            Py_CLEAR(names);
        Py_XDECREF(name);
    }
    return names;
}

static const Vectors *vectors_named(const char *name) {
    int i = 0;
    while (usable_vectors(i) && strcmp(usable_vectors(i)->name, name))
        i++;
    return usable_vectors(i);
}

static bool are_sound(const Terms *terms) {
    return terms->candidates >= 1 && terms->candidates <= terms->listed &&
           terms->listed <= terms->count && terms->mode <= STRICT && terms->tries >= 1 &&
           terms->tries <= MAX_TRIES && terms->vectors;
}

/* One for each candidate, the heaviest first, none of them 0 and not too much in all. */
static bool are_weights(const char *bytes, Py_ssize_t size, int candidates) {
    uint32_t weight, last = UINT32_MAX;
    uint64_t total = 0;
    if (size != (Py_ssize_t)(candidates * sizeof weight))
        return false;
    for (int i = 0; i < candidates; i++, total += last = weight) {
        memcpy(&weight, bytes + i * sizeof weight, sizeof weight);
        if (!weight || weight > last)
            return false;
    }
    return total <= MAX_TOTAL_WEIGHT;
}

static void release_problem(PyObject *capsule) {
    problem_free(PyCapsule_GetPointer(capsule, CAPSULE));
}

static PyObject *new_problem(PyObject *module, PyObject *arguments) {
    PyObject *text;
    Terms terms;
    int mode;
    Py_ssize_t bytes, weights_size = 0;
    const char *path, *weights = NULL;
    if (!PyArg_ParseTuple(arguments, "Uiiiiins|y#", &text, &terms.length, &terms.candidates,
                          &terms.listed, &mode, &terms.tries, &bytes, &path, &weights,
                          &weights_size))
        return NULL;
    Py_ssize_t size = PyUnicode_GetLength(text);
    if (terms.length < 1 || terms.length > MAX_LENGTH || size % terms.length ||
        size / terms.length > MAX_WORDS)
        return refuse("the words are too long, too many or of unequal length");
    terms.count = size / terms.length;
    terms.mode = mode;
    terms.memo_bytes = MAX(bytes, 0);
    terms.vectors = vectors_named(path);
    if (mode < 0 || !are_sound(&terms))
        return refuse("a count, the mode, the tries or the vector path is out of range");
    if (weights_size && !are_weights(weights, weights_size, terms.candidates))
        return refuse("the weights are out of range or out of order");
    terms.weights = weights_size ? weights : NULL;
    Py_UCS4 *letters = PyUnicode_AsUCS4Copy(text);
    if (!(terms.text = letters))
        return NULL;
    PyThreadState *thread = PyEval_SaveThread();
    Problem *problem = problem_new(&terms);
    PyEval_RestoreThread(thread);
    PyMem_Free(letters);
    if (!problem)
        return PyErr_NoMemory();
    PyObject *capsule = PyCapsule_New(problem, CAPSULE, release_problem);
    if (!capsule)
        problem_free(problem);
    return capsule;
}

static int as_problem(PyObject *capsule, void *problem) {
    return (*(Problem **)problem = PyCapsule_GetPointer(capsule, CAPSULE)) != NULL;
}

/* One call's workers, and what it takes to get back into Python while they work. */
typedef struct {
    Workers workers;
    PyObject *on_progress;
    PyThreadState *thread;
} Call;

static bool watch(void *watcher, Progress progress) {
    Call *call = watcher;
    PyEval_RestoreThread(call->thread);
    if (PyErr_CheckSignals() == 0 && call->on_progress != Py_None) {
        PyObject *result =
            PyObject_CallFunction(call->on_progress, "iiIL", progress.done, progress.total,
                                  progress.best, (long long)progress.cost);
        Py_XDECREF(result);
    }
    bool carry_on = !PyErr_Occurred();
    call->thread = PyEval_SaveThread();
    return carry_on;
}

/* Gather the workers and release the GIL. `orders` is (breadth, seconds, threads, on_progress). */
static bool begin(Call *call, Problem *problem, PyObject *orders) {
    Orders given = {.watch = watch, .watcher = call};
    int breadth;
    if (!PyArg_ParseTuple(orders, "idiO", &breadth, &given.seconds, &given.threads,
                          &call->on_progress))
        return false;
    if (atomic_exchange(&problem->busy, true))
        return refuse("a problem serves one call at a time");
    given.threads = MAX(1, MIN(given.threads, MAX_THREADS));
    if (!workers_init(&call->workers, problem, given)) {
        problem->busy = false;
        return PyErr_NoMemory();
    }
    problem->breadth = MAX(breadth, 0);
    call->thread = PyEval_SaveThread();
    return true;
}

/* Take the GIL back. False if an exception is to be raised. */
static bool end(Call *call) {
    Problem *problem = call->workers.problem;
    workers_free(&call->workers);
    PyEval_RestoreThread(call->thread);
    if (problem->out_of_memory && !PyErr_Occurred())
        PyErr_NoMemory();
    problem->busy = false;
    return !PyErr_Occurred();
}

static PyObject *listed_ranking(const Ranking *ranking) {
    PyObject *list = PyList_New(ranking->count);
    for (int i = 0; list && i < ranking->count; i++) {
        Ranked entry = ranking->best[i];
        PyObject *pair = Py_BuildValue("IL", guess_of(entry.move), (long long)entry.cost);
        if (!pair || PyList_SetItem(list, i, pair) < 0)
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *rank(PyObject *module, PyObject *arguments) {
    Problem *problem;
    Ranking ranking;
    int may_miss;
    const char *among = NULL;
    Py_ssize_t among_size = 0;
    PyObject *orders, *result = NULL;
    if (!PyArg_ParseTuple(arguments, "O&ipO!|y#", as_problem, &problem, &ranking.wanted, &may_miss,
                          &PyTuple_Type, &orders, &among, &among_size))
        return NULL;
    if (among_size && among_size != problem->words.count)
        return refuse("there must be one mark for each word");
    ranking.among = among_size ? (const uint8_t *)among : NULL;
    ranking.wanted = MAX(1, MIN(ranking.wanted, problem->words.count));
    ranking.limit = may_miss || is_weighted(problem) ? UNBOUNDED : MISSED;
    if (!(ranking.best = malloc(ranking.wanted * sizeof *ranking.best)))
        return PyErr_NoMemory();
    Call call;
    if (begin(&call, problem, orders)) {
        bool finished = rank_guesses(&call.workers, &problem->root, &ranking);
        if (end(&call))
            result = Py_BuildValue("NN", listed_ranking(&ranking), PyBool_FromLong(finished));
    }
    free(ranking.best);
    return result;
}

static PyObject *strategy(PyObject *module, PyObject *arguments) {
    Problem *problem;
    Strategy found = {0};
    int may_miss, with_paths;
    PyObject *orders, *result = NULL;
    if (!PyArg_ParseTuple(arguments, "O&IppO!", as_problem, &problem, &found.first, &may_miss,
                          &with_paths, &PyTuple_Type, &orders))
        return NULL;
    if (found.first >= (Word)problem->words.count)
        return refuse("there is no such word");
    found.limit = may_miss || is_weighted(problem) ? UNBOUNDED : MISSED;
    Py_ssize_t bytes = with_paths * sizeof(Word) * problem->root.size * problem->root.tries;
    if (with_paths && !(found.paths = calloc(bytes, 1)))
        return PyErr_NoMemory();
    Call call;
    if (begin(&call, problem, orders)) {
        bool finished = find_strategy(&call.workers, &found);
        const char *paths = with_paths ? (const char *)found.paths : "";
        if (end(&call))
            result = finished ? Py_BuildValue("Ly#", (long long)found.cost, paths, bytes)
                              : Py_NewRef(Py_None);
    }
    free(found.paths);
    return result;
}

static PyObject *patterns(PyObject *module, PyObject *arguments) {
    Problem *problem;
    Word guess;
    if (!PyArg_ParseTuple(arguments, "O&I", as_problem, &problem, &guess))
        return NULL;
    if (guess >= (Word)problem->words.count)
        return refuse("there is no such word");
    Scorer scorer;
    PyObject *result = NULL;
    if (scorer_init(&scorer, &problem->words, problem->vectors)) {
        scorer_aim(&scorer, problem->root.set, problem->root.size);
        result = PyBytes_FromStringAndSize((const char *)patterns_of(&scorer, guess),
                                           scorer.size * sizeof(Pattern));
    } else {
        PyErr_NoMemory();
    }
    scorer_free(&scorer);
    return result;
}

static PyMethodDef methods[] = {
    {"vector_paths", vector_paths, METH_NOARGS, NULL},
    {"new_problem", new_problem, METH_VARARGS, NULL},
    {"rank", rank, METH_VARARGS, NULL},
    {"strategy", strategy, METH_VARARGS, NULL},
    {"patterns", patterns, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

/* The kernel needs no GIL: a problem's `busy` flag keeps a second thread out of it. */
static PyModuleDef_Slot slots[] = {
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0, NULL},
};

static struct PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "hotletters.solver._kernel",
    .m_doc = "Exact search for the strategy with the fewest guesses.",
    .m_methods = methods,
    .m_slots = slots,
};

PyMODINIT_FUNC PyInit__kernel(void) {
    return PyModuleDef_Init(&definition);
}
