from django.contrib import admin

from .models import Customer, Order, Product


@admin.register(Customer)
class CustomerAdmin(admin.ModelAdmin):
    list_display = ["name", "email", "phone", "city"]
    search_fields = ["name", "email"]
    list_filter = ["city"]
    list_per_page = 25


@admin.register(Product)
class ProductAdmin(admin.ModelAdmin):
    list_display = ["name", "price", "in_stock"]
    search_fields = ["name"]


@admin.register(Order)
class OrderAdmin(admin.ModelAdmin):
    list_display = ["number", "customer", "status", "placed"]
    search_fields = ["number", "customer__name"]
    list_filter = ["status"]
    date_hierarchy = "placed"
    autocomplete_fields = ["customer"]
    filter_horizontal = ["products"]
    list_per_page = 25
