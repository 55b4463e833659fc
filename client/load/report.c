#include "client/load/report.h"

#include "client/load/output.h"

void report_print(const LoadReport *report, ReportForm *form, FILE *stream)
{
    Buffer text = {0};
    form(report, &text);
    fputs(buffer_text(&text), stream);
    buffer_free(&text);
}

int report_save(const LoadReport *report, ReportForm *form, const char *path, HoistError *error)
{
    Buffer text = {0};
    form(report, &text);
    int status = output_write(path, &text, error);
    buffer_free(&text);
    return status;
}
