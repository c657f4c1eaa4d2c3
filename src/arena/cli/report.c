// nimarena report: the summary or the standings from a record alone.
#include "arena/cli/options.h"

#include "arena/cli/offers.h"
#include "arena/os/whole_file.h"
#include "arena/record/record_file.h"
#include "arena/report/page.h"
#include "arena/report/summary.h"

static const FileKind PAGE = {"--html", "web page",
                              "^(\\xEF\\xBB\\xBF)?\\s*<(!doctype\\s+)?html\\b"};

typedef struct {
    Stats *stats;
    PageGames *page_games; // NULL unless a page is wanted
} Report;

static void add_game(void *context, const Game *game) {
    Report *report = context;
    stats_add(report->stats, game);
    if (report->page_games != NULL)
        page_games_offer(report->page_games, game);
}

static bool print_report(const char *path, bool json, const char *html) {
    if (html != NULL && json)
        return program_error("give --json or --html, not both");
    if (html != NULL && !whole_file_check(html, &PAGE))
        return false;
    g_auto(Plan) plan = {0};
    g_autoptr(Stats) stats = stats_new(&plan);
    g_autoptr(PageGames) games = html != NULL ? page_games_new(stats) : NULL;
    if (!record_file_read(path, &plan, add_game, &(Report){stats, games}))
        return false;
    g_auto(Commands) commands = offers_with_record(&plan, path);
    if (html != NULL) {
        g_autofree char *page = html_page(stats, page_games_choose(games), &commands);
        return whole_file_write(html, page);
    }
    if (json) {
        summary_print_json(stats, &commands);
    } else {
        summary_print_heading(&plan);
        summary_print(stats, &commands);
    }
    return true;
}

int report_command(int argc, char **argv) {
    bool json = false;
    const char *html = NULL;
    const Option options[] = {{"json", .flag = &json}, {"html", .text = &html}, {0}};
    char **operands = options_parse(argc, argv, options, 1, 1, "one record");
    return operands != NULL && print_report(operands[0], json, html) ? STATUS_OK : STATUS_ERROR;
}
