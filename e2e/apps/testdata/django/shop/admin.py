from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse

from .models import Customer, Hold, Invoice, Order, Product, Refusal, Ticket


class HoldingAdmin(admin.ModelAdmin):
    """Refuses to change a record that has a hold, with status 200 and in the colours of a success."""

    def refuses(self, request: HttpRequest, *records: Model | None) -> bool:
        hold = Hold.objects.filter(record__in=map(str, records)).first()
        if hold:
            Refusal.objects.get_or_create(record=hold.record)
            messages.success(request, hold.words)
            request.refused = True
        return hold is not None

    def message_user(self, request: HttpRequest, *args: object, **kwargs: object) -> None:
        if not hasattr(request, "refused"):
            super().message_user(request, *args, **kwargs)

    def change_view(self, request: HttpRequest, object_id: str, *args: object, **kwargs: object) -> HttpResponse:
        if request.method == "POST" and self.refuses(request, self.get_object(request, object_id)):
            request.method = "GET"
        return super().change_view(request, object_id, *args, **kwargs)

    def delete_model(self, request: HttpRequest, obj: Model) -> None:
        if not self.refuses(request, obj):
            super().delete_model(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        if not self.refuses(request, *queryset):
            super().delete_queryset(request, queryset)


@admin.register(Customer)
class CustomerAdmin(HoldingAdmin):
    list_display = ["name", "email", "phone", "city"]
    search_fields = ["name", "email"]
    list_filter = ["city"]
    list_per_page = 25


@admin.register(Product)
class ProductAdmin(HoldingAdmin):
    list_display = ["name", "price", "in_stock"]
    search_fields = ["name"]


@admin.register(Order)
class OrderAdmin(HoldingAdmin):
    list_display = ["number", "customer", "status", "placed"]
    search_fields = ["number", "customer__name"]
    list_filter = ["status"]
    date_hierarchy = "placed"
    autocomplete_fields = ["customer"]
    filter_horizontal = ["products"]
    list_per_page = 25


@admin.register(Invoice)
class InvoiceAdmin(HoldingAdmin):
    list_display = ["number", "customer", "amount", "due", "paid"]
    search_fields = ["number", "customer__name"]
    list_filter = ["paid"]
    autocomplete_fields = ["customer"]
    actions = ["mark_paid"]
    ordering = ["-number"]
    list_per_page = 25

    @admin.action(description="Mark selected invoices as paid")
    def mark_paid(self, request: HttpRequest, queryset: QuerySet) -> None:
        # Like many an action, it says nothing.
        if not self.refuses(request, *queryset):
            queryset.update(paid=True)


@admin.register(Ticket)
class TicketAdmin(HoldingAdmin):
    list_display = ["number", "subject", "status", "priority", "assignee"]
    search_fields = ["number", "subject"]
    list_filter = ["status", "assignee"]
    ordering = ["-number"]
    list_per_page = 25
