#include "arena/check/upload.h"

#include "common/escape.h"

#include <stdio.h>
#include <string.h>

// Prints the modules that a file imports from outside the standard library, without running it.
static const char LIST_MODULES[] =
    "import ast, sys\n"
    "names = set()\n"
    "for node in ast.walk(ast.parse(open(sys.argv[1], 'rb').read())):\n"
    "    if isinstance(node, ast.Import):\n"
    "        names.update(alias.name for alias in node.names)\n"
    "    elif isinstance(node, ast.ImportFrom) and node.level == 0:\n"
    "        names.add(node.module)\n"
    "modules = {name.split('.')[0] for name in names} - {'__main__', '__pypy__'}\n"
    "print(', '.join(sorted(modules - sys.stdlib_module_names)), end='')\n";

static bool mentions_macro(const BotSpec *bot) {
    g_autofree char *path = g_build_filename(bot->folder, bot->upload, NULL);
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && strstr(text, JUDGE_MACRO) != NULL;
}

static void warn_of_modules(const BotSpec *bot) {
    const char *argv[] = {bot->argv[0], "-I", "-S", "-c", LIST_MODULES, bot->upload, NULL};
    g_autofree char *modules = NULL;
    int status;
    if (!g_spawn_sync(bot->folder, (char **)argv, NULL,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &modules, NULL,
                      &status, NULL) ||
        status != 0)
        puts("warning its imports were not checked, which takes Python 3.10 or later");
    else if (*modules != '\0')
        printf("warning it imports what is not in Python's standard library, and the judge may "
               "lack: %s\n",
               escaped(modules).text);
}

void upload_describe(const BotSpec *bot) {
    printf("Checking %s as a judge has it: alone in an empty folder, as %s, with " JUDGE_MACRO
           " defined.\n",
           escaped(bot->name).text, bot->upload);
    if (mentions_macro(bot))
        puts("warning it uses " JUDGE_MACRO ", which the judge may not define: make sure that it "
             "also works without");
    if (strcmp(bot->upload, UPLOAD_PYTHON) == 0)
        warn_of_modules(bot);
    fflush(stdout);
}

void upload_explain_difference(const BotSpec *bot, const char *success) {
    if (mentions_macro(bot))
        printf("It %s in its folder without " JUDGE_MACRO ", but not alone with it.\n", success);
    else
        printf("It %s in its folder, but not alone.\n", success);
    printf("A judge gets just one file, %s, so copy into it whatever it includes, imports or "
           "opens.\n",
           bot->upload);
}
