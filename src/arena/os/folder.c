#include "arena/os/folder.h"

#include "common/program.h"

#include <ftw.h>
#include <glib.h>
#include <stdio.h>

enum { OPEN_FOLDERS = 16 };

char *folder_new(void) {
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_dir_make_tmp("nimarena-XXXXXX", &error);
    if (folder != NULL)
        return g_canonicalize_filename(folder, NULL);
    program_say("cannot create a temporary file: %s", error->message);
    return NULL;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place) {
    remove(path);
    return 0;
}

void folder_remove(char *folder) {
    if (folder != NULL)
        nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    g_free(folder);
}
